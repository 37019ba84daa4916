// The page of the hotel that the address names: what happened to it, and what it holds now.

import { askToUndo, sync } from "./actions.js";
import { address, addressWith } from "./address.js";
import { find } from "./api.js";
import { byId, html, show, tableNames } from "./dom.js";
import { ago, count, failureText, moment, plural } from "./format.js";
import { badge, button, facts, openRun, part, place, remark, table, value } from "./parts.js";

const fewEdits = 12;
let shownID;

byId("find").onsubmit = (event) => {
  event.preventDefault();
  const id = byId("hotel-id").value.trim();
  if (id) location.assign(addressWith({ hotel: id }));
};

const runButton = (id) => button(`Run ${id}`, () => openRun(id), { class: "link" });
const fold = (open, summary, ...children) => html("details", { open }, html("summary", {}, summary), children);

const failures = (entries) =>
  entries.length > 0 && part("Open failures", table("Open failures of the hotel", [
    ["Error", "long", (e) => [e.parked && [badge("parked"), " "], failureText(e)]],
    ["Attempts", "number", (e) => count(e.attempts)],
    ["Failing since", "number", (e) => moment(e.first_failed_at)],
    ["Last in", "number", (e) => runButton(e.run_id)],
  ], entries));

function changesOfRun(hotelID, runID, edits, { busy, newest }) {
  const side = (edit, absentIf, text) => (edit.row === absentIf ? html("i", { class: "muted" }, "no row") : value(text));
  return html("div", { class: "change" },
    html("div", { class: "row" }, runButton(runID), html("span", { class: "muted grow" }, moment(edits[0].changed_at)),
      button("Undo…", () => askToUndo(runID, hotelID), { class: "quiet", disabled: busy, "aria-label": `Undo run ${runID}` })),
    fold(newest && edits.length <= fewEdits, plural(edits.length, "value"), table(`Changes of run ${runID}`, [
      ["Column", "long", place],
      ["Old", "long labelled", (edit) => side(edit, "added", edit.old)],
      ["New", "long labelled", (edit) => side(edit, "removed", edit.new)],
    ], edits)));
}

const changes = ({ hotel_id: id, changes: edits }, busy) =>
  part("Changes", edits.length === 0 ? remark("History has none.")
    : [...Map.groupBy(edits, (edit) => edit.run_id)].map(([runID, ofRun], i) => changesOfRun(id, runID, ofRun, { busy, newest: i === 0 })));

const asText = (cell) => (cell === null || typeof cell === "string" ? cell : JSON.stringify(cell));
const row = (cells) =>
  html("dl", { class: "values" }, Object.entries(cells).map(([name, cell]) => [html("dt", {}, name), html("dd", {}, value(asText(cell)))]));

function rows({ tables }) {
  const names = [...new Set([...tableNames, ...Object.keys(tables)])].filter((name) => tables[name]?.length > 0);
  return part("Rows", names.length === 0 ? remark("None are stored.") : names.map((name, i) =>
    fold(i === 0, [html("code", {}, name), html("span", { class: "muted" }, ` ${plural(tables[name].length, "row")}`)], tables[name].map(row))));
}

function known(hotel, { busy, now }) {
  const when = (name, time) => [name, time ? ago(time, now) : "not known", time && moment(time)];
  return [
    facts(["In the database", hotel.stored ? "yes" : "no"], when("Last checked", hotel.checked_at), when("Last changed", hotel.changed_at)),
    failures(hotel.failures), changes(hotel, busy), rows(hotel),
  ];
}

const page = (id, hotel, state) => [
  html("p", {}, html("a", { href: addressWith({ hotel: null }) }, "← Overview")),
  html("div", { class: "row" },
    html("h2", { class: "grow" }, "Hotel ", html("code", {}, id)),
    button("Sync now", () => sync({ hotel_ids: [id] }), { class: "primary", disabled: state.busy })),
  hotel ? known(hotel, state) : remark("No hotel with this id has rows, history or failures here. “Sync now” asks the supplier for it."),
];

export async function loadHotel(state) {
  const { hotel: id } = address();
  const hotel = id && await find(`hotels/${encodeURIComponent(id)}`);
  if (id !== address().hotel) return;
  byId("overview").hidden = Boolean(id);
  byId("hotel").hidden = !id;
  if (id !== shownID) byId("hotel").replaceChildren(); // its folds start afresh
  if (id) show(byId("hotel"), page(id, hotel, state));
  if (id && id !== shownID) byId("hotel").focus();
  shownID = id;
}
