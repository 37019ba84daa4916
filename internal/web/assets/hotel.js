// The page of the hotel that the address names: what happened to it, and what it holds now.

import { askToUndo, sync } from "./actions.js";
import { address, addressWith } from "./address.js";
import { find } from "./api.js";
import { byId, html, show, tableNames } from "./dom.js";
import { fetchByID, matchesPage } from "./find.js";
import { ago, count, failureText, moment, plural } from "./format.js";
import { badge, button, facts, openRun, part, place, remark, table, value } from "./parts.js";
import { propertyPart } from "./property.js";

const fewEdits = 12;
let shown = {}; // { id, text }: the hotel, and the search
let scrolledTo = 0; // in the list that led to the hotel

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
    html("div", { class: "row" }, runButton(runID), edits[0].undo && html("span", { class: "badge idle" }, "an undo, not the supplier’s change"),
      html("span", { class: "muted grow" }, moment(edits[0].changed_at)),
      button("Undo…", () => askToUndo(runID, hotelID), { class: "quiet", disabled: busy, "aria-label": `Undo run ${runID}` })),
    fold(newest && edits.length <= fewEdits, plural(edits.length, "value"), table(`Changes of run ${runID}`, [
      ["Column", "long", place],
      ["Old", "long labelled", (edit) => side(edit, "added", edit.old)],
      ["New", "long labelled", (edit) => side(edit, "removed", edit.new)],
    ], edits)));
}

const changes = ({ hotel_id: id, changes: edits, pruned_through: pruned }, busy) =>
  part("Changes",
    [...Map.groupBy(edits, (edit) => edit.run_id)].map(([runID, ofRun], i) => changesOfRun(id, runID, ofRun, { busy, newest: i === 0 })),
    pruned ? remark(`Any changes up to ${moment(pruned)} have been pruned from history.`) : edits.length === 0 && remark("History has none."));

const asText = (cell) => (cell === null || typeof cell === "string" ? cell : JSON.stringify(cell));
const row = (cells) =>
  html("dl", { class: "values" }, Object.entries(cells).map(([name, cell]) => [html("dt", {}, name), html("dd", {}, value(asText(cell)))]));

function rows({ tables }) {
  const names = [...new Set([...tableNames, ...Object.keys(tables)])].filter((name) => tables[name]?.length > 0);
  return part("Rows", names.length === 0 ? remark("None are stored.") : names.map((name, i) =>
    fold(i === 0, [html("code", {}, name), html("span", { class: "muted" }, ` ${plural(tables[name].length, "row")}`)], tables[name].map(row))));
}

function standing({ stored, gone, held_by: findings = [] }) {
  const link = (finding) => html("a", { href: addressWith({ held: finding, after: null, hotel: null, find: null }) }, `finding ${finding}`);
  return [
    findings.length > 0 && html("p", { class: "why warn" },
      `Held: what the supplier now says of this hotel is not written${stored ? ", and it keeps its old rows" : ""}. See `,
      findings.map((finding, i) => [i > 0 && ", ", link(finding)]), "."),
    gone && html("p", { class: "why idle" }, "Gone: the supplier no longer has this hotel, or it was removed here."),
  ];
}

function known(hotel, { busy, now }) {
  const when = (name, time) => [name, time ? ago(time, now) : "not known", time && moment(time)];
  const { added } = hotel;
  return [
    standing(hotel),
    facts(["In the database", hotel.stored ? "yes" : "no"], added && [added.undo ? "Put back by an undo" : "Added by", runButton(added.run_id), moment(added.at)],
      when("Last checked", hotel.checked_at), when("Last changed", hotel.changed_at)),
    failures(hotel.failures), propertyPart(hotel), changes(hotel, busy), rows(hotel),
  ];
}

function heading(id, hotel) {
  const title = [hotel?.name, hotel?.city].filter(Boolean).join(", ");
  return html("h2", { class: "grow" }, title ? [title, " ", html("code", { class: "muted" }, id)] : ["Hotel ", html("code", {}, id)]);
}

const page = (id, hotel, state) => [
  html("p", {}, html("a", { href: addressWith({ hotel: null }) }, address().find ? "← Matches" : address().held ? "← Held changes" : "← Overview")),
  html("div", { class: "row" },
    heading(id, hotel),
    hotel && button("Sync now", () => sync({ hotel_ids: [id] }), { class: "primary", disabled: state.busy })),
  hotel ? known(hotel, state) : [remark("No hotel with this id has rows, history or failures here."), fetchByID(state.busy)],
];

// returnTo puts the reader back where they were in the list, on the link to the hotel that they leave.
function returnTo(id) {
  const isItsLink = (link) => new URLSearchParams(link.hash.slice(1)).get("hotel") === id && link.checkVisibility();
  [...document.querySelectorAll("main a")].find(isItsLink)?.focus({ preventScroll: true });
  scrollTo(0, scrolledTo);
}

// loadHotel shows the hotel that the address names, or else the matches of its search.
export async function loadHotel(state) {
  const { hotel: id, find: text } = address();
  const hotel = id && await find(`hotels/${encodeURIComponent(id)}`);
  if (id !== address().hotel || text !== address().find) return;
  const [section, before, isOpen] = [byId("hotel"), shown, Boolean(id || text)];
  const hasMoved = id !== before.id || text !== before.text;
  shown = { id, text };
  if (id && !before.id) scrolledTo = scrollY;
  byId("overview").hidden = isOpen;
  section.hidden = !isOpen;
  if (hasMoved) section.replaceChildren(); // its folds start afresh
  if (isOpen) show(section, id ? page(id, hotel, state) : matchesPage(text, state));
  if (hasMoved && isOpen) {
    section.focus({ preventScroll: true });
    scrollTo(0, 0);
  }
  if (before.id && !id && text === before.text) returnTo(before.id);
}
