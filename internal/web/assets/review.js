// The review page. The next pairs are at hand, so a key never waits for the server,
// and only the operator ever replaces the pair on show.

import { get } from "./api.js";
import { pairsWaiting, refLink, refOf } from "./catalogue.js";
import { decide, decisions, isUnsent, namesOf, onDecisionChange, stands, takeBack } from "./decisions.js";
import { byId, html, show } from "./dom.js";
import "./focus.js";
import { notify, withdraw } from "./notices.js";
import { loadPhoto, pairView } from "./pair.js";
import { button, remark, table, toneSign } from "./parts.js";
import { refresh, refreshWith } from "./refresh.js";

const pollEvery = 5000;
const pairsAtHand = 50;
const mostPairs = 1000; // that the server gives at once
const decisionsListed = 10;
const timeToSee = 200; // milliseconds; nobody answers a new pair sooner

let listed = { candidates: [], total: 0 }; // the server's last answer
let onShow = null; // { pair, seenAt, isSettled }
const skipped = new Set(); // keys, the oldest first

const keyOf = ({ hotel, other }) => JSON.stringify([refOf(hotel), refOf(other)].sort());

const isListed = (pair) => listed.candidates.some((other) => keyOf(other) === keyOf(pair));

// undecided has the skipped pairs last.
function undecided() {
  const decided = new Set(decisions.filter(stands).map(({ pair }) => keyOf(pair)));
  const order = [...skipped];
  return listed.candidates.filter((pair) => !decided.has(keyOf(pair))).sort((a, b) => order.indexOf(keyOf(a)) - order.indexOf(keyOf(b)));
}

function putOnShow(pair, delay = timeToSee) {
  const shown = pair && { pair, seenAt: Infinity };
  onShow = shown;
  // New nodes, because an image keeps its old picture until the new one has loaded.
  byId("pair").replaceChildren(...(pair ? pairView(pair) : []));
  if (shown) byId("prompt").scrollIntoView({ block: "nearest" });
  if (shown) requestAnimationFrame(() => (shown.seenAt = performance.now() + delay));
  const next = undecided().find((other) => other !== pair);
  if (next) [next.hotel, next.other].forEach(loadPhoto);
  render();
}

function answer(same, pressedAt = performance.now()) {
  if (!onShow || pressedAt < onShow.seenAt) {
    notify("early", onShow ? "That came before you could see this pair, so it decided nothing." : "No pair was on show, so that decided nothing.", "warn");
    if (onShow) onShow.seenAt = Math.max(onShow.seenAt, pressedAt + timeToSee); // or a burst of keys would get every other one through
    return;
  }
  withdraw("early");
  decide(onShow.pair, same);
  putOnShow(undecided()[0]);
}

function skip() {
  if (!onShow) return;
  skipped.delete(keyOf(onShow.pair));
  skipped.add(keyOf(onShow.pair));
  putOnShow(undecided()[0]);
}

function reopen(decision) {
  if (!decision) return;
  withdraw("early");
  takeBack(decision);
  putOnShow(decision.pair, 0);
}

const reopenLast = () => reopen(decisions.find(stands));

const keyButton = (label, key, use, attributes) =>
  button([label, html("kbd", {}, key)], use, { "aria-label": label, "aria-keyshortcuts": key, ...attributes });

function prompt() {
  const atHand = undecided();
  const isReopened = onShow && !onShow.isSettled && !isListed(onShow.pair);
  const waiting = listed.total - listed.candidates.length + atHand.length + (isReopened ? 1 : 0);
  const heading = (title, text) => html("div", { class: "grow" }, html("h2", {}, title), remark(text));
  const isDone = waiting === 0 && !onShow;
  const noPair = !onShow && "No pair is on show.";
  return [
    isDone && toneSign("good"),
    isDone ? heading("Nothing to review", "Pairs come here when a match cannot tell whether two hotels are the same.")
      : heading(onShow ? "Are these the same hotel?" : "Fetching the next pairs…", pairsWaiting(waiting)),
    html("div", { class: "buttons" },
      keyButton("Same", "S", () => answer(true), { disabled: noPair }),
      keyButton("Different", "D", () => answer(false), { disabled: noPair }),
      keyButton("Skip", "N", skip, { disabled: noPair, repeats: true }),
      keyButton("Take back", "U", reopenLast, { disabled: !decisions.some(stands) && "No decision of this visit is left to take back." })),
  ];
}

const tones = { saving: "busy", saved: "good", refused: "bad", "taking back": "busy", "taken back": "idle" };

// Those in trouble stay listed, however old.
const decisionList = () => [
  html("h2", {}, "Your decisions"),
  table("Your decisions", [
    ["Hotels", "long", ({ pair, problem }) => [
      namesOf(pair), html("p", { class: "small" }, refLink(pair.hotel, { target: "_blank" }), " ", refLink(pair.other, { target: "_blank" })),
      problem && html("p", { class: "error" }, problem)]],
    ["Decision", "whole", ({ same }) => (same ? "Same" : "Different")],
    ["State", "whole", ({ state }) => html("span", { class: `badge ${tones[state]}` }, state)],
    ["", "controls", (decision) => stands(decision) &&
      button("Take back", () => reopen(decision), { class: "quiet", "aria-label": `Take back ${refOf(decision.pair.hotel)} and ${refOf(decision.pair.other)}` })],
  ], decisions.filter((decision, i) => i < decisionsListed || decision.problem)),
];

function render() {
  byId("prompt").classList.toggle("good", !onShow);
  show(byId("prompt"), prompt());
  byId("settled").hidden = !onShow?.isSettled;
  byId("decisions").hidden = decisions.length === 0;
  show(byId("decisions"), decisionList());
}

// A list that is cut short says nothing of less likely pairs.
const wouldBeListed = ({ score }) => listed.candidates.length === listed.total || score > listed.candidates.at(-1).score;

async function load() {
  const shown = !decisions.some(isUnsent) && onShow; // the list may lack a pair that is being taken back
  listed = await get("catalogue/candidates", { limit: Math.min(pairsAtHand + skipped.size + decisions.filter(isUnsent).length, mostPairs) });
  if (shown) shown.isSettled = !isListed(shown.pair) && wouldBeListed(shown.pair);
  if (onShow) render();
  else putOnShow(undecided()[0]);
}

async function poll(isFirst) {
  if (isFirst || !document.hidden) await refresh();
  setTimeout(poll, pollEvery);
}

const keys = { s: (at) => answer(true, at), d: (at) => answer(false, at), n: skip, u: reopenLast };

addEventListener("keydown", (event) => {
  // A key that is held down would run through pairs that nobody reads.
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  keys[event.key.toLowerCase()]?.(event.timeStamp);
});

// One decision can settle other pairs, so the list is read again once all are saved.
onDecisionChange(() => {
  render();
  if (!decisions.some(isUnsent)) refresh();
});
refreshWith(load);
poll(true);
