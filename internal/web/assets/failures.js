// Open failures. The server groups, searches and pages them, so their number does not matter here.

import { askToDismiss, askToReplay, replay } from "./actions.js";
import { address, setAddress } from "./address.js";
import { get } from "./api.js";
import { byId, html, show } from "./dom.js";
import { count, failureText, moment, plural } from "./format.js";
import { badge, button, hotelLink, remark, table } from "./parts.js";
import { refreshAll } from "./refresh.js";

const pageSize = 10;
const fewCauses = 5;
const stages = ["fetch", "write", "partition", "after_write"];
const noCause = { cause: null, stage: null };

let loaded; // the replies, with the filters that they answer: buttons act on what is shown
let allCauses = false;
let busy = false;
let typing = null;
let searching; // resolves once the last search is shown

function view() {
  const { search, parked, cause, stage, offset } = address();
  return {
    narrowed: { ...search && { search }, ...parked && { parked: true } },
    chosen: cause && stages.includes(stage) ? { cause, stage } : null,
    offset: /^\d{1,9}$/.test(offset) ? Number(offset) : 0,
  };
}

// loadFailures resolves to the summary of all open failures, whatever is searched for.
export async function loadFailures() {
  const { narrowed, chosen, offset } = view();
  const asked = location.hash;
  const isNarrowed = Object.keys(narrowed).length > 0;
  const [all, found, page] = await Promise.all([
    get("failures/causes"),
    isNarrowed ? get("failures/causes", narrowed) : null,
    get("failures", { ...narrowed, ...chosen, offset, limit: pageSize }),
  ]);
  if (page.entries.length === 0 && (offset > 0 || chosen)) { // what was shown has been resolved
    const lastPage = Math.max(0, Math.ceil(page.total / pageSize) - 1) * pageSize;
    if (asked === location.hash) setAddress(offset > 0 ? { offset: lastPage } : noCause);
    return loadFailures();
  }
  loaded = { all, summary: found ?? all, page, narrowed, isNarrowed, chosen, offset };
  return all;
}

function change(changes) {
  setAddress({ offset: 0, ...changes });
  return refreshAll();
}

// turn counts from the address, which is ahead of what is shown after a quick tap.
const turn = (pages) => change({ offset: Math.max(0, view().offset + pages * pageSize) });

function applySearch() {
  clearTimeout(typing);
  typing = null;
  searching = change({ search: byId("search").value.trim(), ...noCause });
}

byId("search").oninput = () => {
  clearTimeout(typing);
  typing = setTimeout(applySearch, 250);
};

// withResults waits for the results of what has been typed, and gives them to use if there are any.
async function withResults(use) {
  if (typing) applySearch();
  await searching;
  const { summary: { total, as_of }, narrowed, isNarrowed } = loaded;
  const { search, parked } = narrowed;
  if (total === 0 || search !== view().narrowed.search) return;
  use({ narrowed, isNarrowed, as_of, total, which: `All that are ${parked ? "parked" : "open"}${search ? ` and match “${search}”` : ""}.` });
}

const replayResults = ({ narrowed, total, which }) => askToReplay(narrowed, total, which);
const dismissResults = ({ narrowed, isNarrowed, as_of, total, which }) => askToDismiss({ ...isNarrowed ? narrowed : { all: true }, as_of }, total, which);

const controls = (name, toReplay, toDismiss, entries, which) => [
  button("Replay", () => (entries > 1 ? askToReplay(toReplay, entries, which) : replay(toReplay)), { class: "quiet", disabled: busy, "aria-label": `Replay ${name}` }),
  button("Dismiss", () => askToDismiss(toDismiss, entries, which), { class: "quiet", "aria-label": `Dismiss ${name}` }),
];

function causes({ summary, narrowed, chosen }) {
  const isChosen = ({ cause, stage }) => chosen?.cause === cause && chosen.stage === stage;
  const choose = ({ cause, stage }) => change(isChosen({ cause, stage }) ? noCause : { cause, stage });
  const toggle = () => {
    allCauses = !allCauses;
    showFailures(busy);
  };
  return [
    table("Failures by cause", [
      ["Cause", "long", (g) => button(g.cause, () => choose(g), { class: "link", "aria-pressed": String(isChosen(g)) })],
      ["Stage", "whole minor", (g) => g.stage],
      ["Failures", "number", (g) => count(g.entries) + (g.parked ? ` (${count(g.parked)} parked)` : "")],
      ["Last failed", "number minor", (g) => moment(g.last_failed_at)],
      ["", "controls", ({ cause, stage, entries: n }) => {
        const filter = { ...narrowed, cause, stage };
        return controls(cause, filter, { ...filter, as_of: summary.as_of }, n, `Those with the cause “${cause}”.`);
      }],
    ], allCauses ? summary.causes : summary.causes.slice(0, fewCauses)),
    summary.causes.length > fewCauses &&
      button(allCauses ? "Show fewer causes" : `Show the ${summary.causes.length} commonest causes`, toggle, { id: "more-causes", class: "link" }),
  ];
}

const entries = ({ page, offset, chosen }) => [
  html("div", { class: "row" },
    html("h3", {}, chosen ? "By hotel, for the chosen cause" : "By hotel"),
    html("span", { class: "grow" }, chosen && button("Show all", () => change(noCause), { class: "quiet" })),
    html("span", { id: "shown", class: "muted" }, `${count(offset + 1)}–${count(offset + page.entries.length)} of ${count(page.total)}`),
    page.total > pageSize && html("div", { class: "buttons" },
      button("Previous", () => turn(-1), { class: "quiet", repeats: true, disabled: offset === 0 && "This is the first page." }),
      button("Next", () => turn(1), { id: "next", class: "quiet", repeats: true, disabled: offset + pageSize >= page.total && "This is the last page." }))),
  table("Failed hotels", [
    ["Hotel", "id", (e) => hotelLink(e.hotel_id)],
    ["Error", "long", (e) => [e.parked && [badge("parked"), " "], failureText(e)]],
    ["Attempts", "number minor", (e) => count(e.attempts)],
    ["Failing since", "number minor", (e) => moment(e.first_failed_at)],
    ["", "controls", ({ hotel_id: id, stage, table: name }) =>
      controls(`hotel ${id}`, { hotel_ids: [id] }, { hotel_ids: [id], stage, table: name, as_of: page.as_of }, 1, `That of hotel ${id}.`)],
  ], page.entries),
];

function actions({ all, summary: { total }, narrowed: { parked }, isNarrowed }) {
  const these = isNarrowed ? plural(total, "result") : "all";
  return [
    (parked || all.parked > 0) && button("Parked only", () => change({ parked: !parked, ...noCause }), { "aria-pressed": String(Boolean(parked)) }),
    total > 0 && [
      button(`Replay ${these}…`, () => withResults(replayResults), { id: "replay-all", disabled: busy }),
      button(`Dismiss ${these}…`, () => withResults(dismissResults), { id: "dismiss-all" }),
    ],
  ];
}

export function showFailures(runIsActive) {
  busy = runIsActive;
  const { summary: { total }, all } = loaded;
  const { search = "" } = address();
  if (!typing && byId("search").value.trim() !== search) byId("search").value = search;
  byId("search").hidden = all.total === 0 && !search;
  show(byId("failure-actions"), actions(loaded));
  show(byId("causes"), total > 0 ? causes(loaded) : remark(all.total > 0 ? "No failure matches." : "None. Hotels that cannot be synced wait here."));
  show(byId("entries"), total > 0 && entries(loaded));
}
