// The dialog with all that is known of the run that the address names.

import { askToUndo } from "./actions.js";
import { address, setAddress } from "./address.js";
import { find } from "./api.js";
import { byId, html, show, tableNames } from "./dom.js";
import { findings, warnings } from "./findings.js";
import { count, plural } from "./format.js";
import { button, hotelLink, part, remark, table } from "./parts.js";
import { figures, heading, partitionMap, repairButton, why } from "./run.js";
import { hasWritten } from "./wording.js";

const dialog = byId("details");

function close() {
  if (byId("messages").parentNode === dialog) document.body.append(byId("messages"));
  dialog.close();
}

function leave() {
  setAddress({ run: null });
  close();
}

dialog.onclose = () => dialog.open || leave();

const columns = (run) =>
  Object.keys(run.columns).length > 0 && table("Changes by column", [
    ["Column", "id long", ([name]) => name],
    [run.verify ? "Hotels that differ" : "Hotels changed", "number", ([, n]) => count(n.changed)],
    ["Of those, emptied", "number", ([, n]) => count(n.emptied)],
  ], Object.entries(run.columns).sort(([, a], [, b]) => b.changed - a.changed));

const dropped = (run) =>
  run.dropped_columns.length > 0 && table("Dropped values", [
    ["Column", "id long", (d) => d.column],
    ["Count", "number", (d) => count(d.count)],
    ["Example", "long", (d) => [hotelLink(d.hotel_id), " ", d.example]],
    ["Why, and the way out", "long", (d) => `${d.reason}: ${d.advice}`],
  ], run.dropped_columns);

const changedHotels = ({ changed_examples: ids, written, removed }) =>
  ids && part(ids.length < written + removed ? "Some of the hotels that it changed" : "The hotels that it changed",
    html("p", { class: "row" }, ids.map(hotelLink)));

const rowsPerTable = (run) =>
  Object.keys(run.tables).length === 0 ? remark("It has written no rows.") : table("Rows per table", [
    ["Table", "id long", (name) => name],
    ["Rows deleted", "number", (name) => count(run.tables[name]?.deleted ?? 0)],
    ["Rows written", "number", (name) => count(run.tables[name]?.written ?? 0)],
  ], tableNames);

const closeButton = () => button("Close", leave, { autofocus: true });

const details = (run, { busy, now }) => [
  heading(run,
    repairButton(run, busy),
    run.status !== "running" && hasWritten(run) && button("Undo…", () => askToUndo(run.run_id), { disabled: busy }),
    closeButton()),
  why(run, now), warnings(run.findings_text), figures(run),
  remark(`${plural(run.requests, "request")}; write mode ${run.write_mode}; unreadable values or rows dropped: ${count(run.dropped)}.`),
  findings(run), columns(run), dropped(run), changedHotels(run), partitionMap(run), rowsPerTable(run),
];

export async function loadDetails(state) {
  const { run: id } = address();
  if (!id) return close();
  const run = /^[1-9]\d{0,17}$/.test(id) && await find(`runs/${id}`);
  if (id !== address().run) return;
  show(byId("details-body"), run ? details(run, state) : html("div", { class: "row" }, html("h2", { class: "grow" }, `There is no run ${id}`), closeButton()));
  if (dialog.open) return;
  dialog.append(byId("messages")); // all that is outside a modal dialog is dimmed and dead
  dialog.showModal();
}
