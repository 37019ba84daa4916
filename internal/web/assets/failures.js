// Open failures. The server groups, searches and pages them, so their number does not matter here.

import { askToDismiss, replay } from "./actions.js";
import { get } from "./api.js";
import { byId, html, show } from "./dom.js";
import { count, moment, plural } from "./format.js";
import { badge, button, remark, table } from "./parts.js";

const pageSize = 10;
const fewCauses = 5;

const view = { search: "", cause: null, offset: 0, allCauses: false };
let loaded; // the replies, with the filters that they answer: buttons act on what is shown
let busy = false;
let latestLoad = 0;

const causeFilter = ({ cause, stage }) => ({ cause, stage });
const isChosen = (group) => view.cause?.cause === group.cause && view.cause.stage === group.stage;

// loadFailures resolves to the summary of all open failures, whatever is searched for.
export async function loadFailures() {
  const load = ++latestLoad;
  const searched = view.search ? { search: view.search } : {};
  const { offset, cause } = view;
  const [all, found, page] = await Promise.all([
    get("failures/causes"),
    view.search ? get("failures/causes", searched) : null,
    get("failures", { ...searched, ...cause, offset, limit: pageSize }),
  ]);
  if (load !== latestLoad) return all;
  if (page.entries.length === 0 && (offset > 0 || cause)) { // what was shown has been resolved
    Object.assign(view, offset > 0 ? { offset: 0 } : { cause: null });
    return loadFailures();
  }
  loaded = { summary: found ?? all, any: all.total > 0, page, searched, offset };
  render();
  return all;
}

export function setFailuresBusy(runIsActive) {
  busy = runIsActive;
  if (loaded) render();
}

function change(changes) {
  Object.assign(view, { offset: 0 }, changes);
  loadFailures().catch(() => dispatchEvent(new Event("acted"))); // the refresh says what is wrong
}

let typing;
byId("search").oninput = ({ target }) => {
  clearTimeout(typing);
  typing = setTimeout(() => change({ search: target.value.trim(), cause: null }), 250);
};

const controls = (name, toReplay, toDismiss, entries, which) => [
  button("Replay", () => replay(toReplay), { class: "quiet", disabled: busy, "aria-label": `Replay ${name}` }),
  button("Dismiss", () => askToDismiss(toDismiss, entries, which), { class: "quiet", "aria-label": `Dismiss ${name}` }),
];

function causes({ summary, searched }) {
  const choose = (group) => change({ cause: isChosen(group) ? null : causeFilter(group) });
  const toggle = () => {
    view.allCauses = !view.allCauses;
    render();
  };
  return [
    table("Failures by cause", [
      ["Cause", "long", (g) => button(g.cause, () => choose(g), { class: "link", "aria-pressed": String(isChosen(g)) })],
      ["Stage", "whole minor", (g) => g.stage],
      ["Failures", "number", (g) => count(g.entries) + (g.parked ? ` (${count(g.parked)} parked)` : "")],
      ["Last failed", "number minor", (g) => moment(g.last_failed_at)],
      ["", "controls", (g) => {
        const filter = { ...searched, ...causeFilter(g) };
        return controls(g.cause, filter, filter, g.entries, `Those with the cause “${g.cause}”.`);
      }],
    ], view.allCauses ? summary.causes : summary.causes.slice(0, fewCauses)),
    summary.causes.length > fewCauses &&
      button(view.allCauses ? "Show fewer causes" : `Show the ${summary.causes.length} commonest causes`, toggle, { class: "link" }),
  ];
}

const entries = ({ page, offset }) => [
  html("div", { class: "row" },
    html("h3", {}, view.cause ? "By hotel, for the chosen cause" : "By hotel"),
    html("span", { class: "grow" }, view.cause && button("Show all", () => change({ cause: null }), { class: "quiet" })),
    html("span", { id: "shown", class: "muted" }, `${count(offset + 1)}–${count(offset + page.entries.length)} of ${count(page.total)}`),
    page.total > pageSize && html("div", { class: "buttons" },
      button("Previous", () => change({ offset: offset - pageSize }), { class: "quiet", disabled: offset === 0 }),
      button("Next", () => change({ offset: offset + pageSize }), { id: "next", class: "quiet", disabled: offset + pageSize >= page.total }))),
  table("Failed hotels", [
    ["Hotel", "id", (e) => e.hotel_id],
    ["Error", "long", (e) => [e.parked && [badge("parked"), " "], e.table && `${e.table}: `, e.error]],
    ["Attempts", "number minor", (e) => count(e.attempts)],
    ["Failing since", "number minor", (e) => moment(e.first_failed_at)],
    ["", "controls", ({ hotel_id: id, stage, table: name }) =>
      controls(`hotel ${id}`, { hotel_ids: [id] }, { hotel_ids: [id], stage, table: name }, 1, `That of hotel ${id}.`)],
  ], page.entries),
];

function render() {
  const { summary: { total }, searched, any } = loaded;
  const { search } = searched;
  const these = search ? plural(total, "result") : "all";
  const dismiss = () => askToDismiss(search ? searched : { all: true }, total, search ? `Those that match “${search}”.` : "All that are open.");
  byId("search").hidden = !any && !search;
  show(byId("failure-actions"), total > 0 && [
    button(`Replay ${these}`, () => replay(searched), { disabled: busy }),
    button(`Dismiss ${these}…`, dismiss),
  ]);
  show(byId("causes"), total > 0 ? causes(loaded) : remark(any ? "No failure matches." : "None. Hotels that cannot be synced wait here."));
  show(byId("entries"), total > 0 && entries(loaded));
}
