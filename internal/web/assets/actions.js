// Everything that the dashboard can change, and what it asks first.

import { html } from "./dom.js";
import { count, plural } from "./format.js";
import { remark } from "./parts.js";
import { ask } from "./question.js";
import { send, startRun } from "./send.js";
import { outOfStep, reason, swaps } from "./wording.js";

const checkbox = (name, text) => html("label", { class: "check" }, html("input", { type: "checkbox", name }), text);

// A full sync that is paused is resumed, unless it is too old for that.
export const sync = (body = {}) => startRun("runs", body);
export const resume = (run, permits = {}) => startRun(`runs/${run.run_id}/resume`, permits);
export const replay = (filter) => startRun("failures/replay", filter);

export async function askToReplay(filter, entries, which) {
  const cost = remark("Their hotels are fetched again, which uses the supplier’s quota.");
  if (await ask(`Replay ${plural(entries, "failure")}?`, "Replay", html("p", {}, which), cost)) replay(filter);
}

export async function askToSync() {
  const form = await ask("Start a full sync?", "Start",
    remark("It fetches the hotels that are due and writes what has changed. A paused full sync carries on from where it stopped, if it still can."),
    checkbox("allow_removals", "Do not hold hotels that are gone or lose rows: the supplier really has dropped that much."));
  if (form) sync({ allow_removals: form.has("allow_removals") });
}

export async function askToVerify() {
  const form = await ask("Compare the database with the supplier", "Verify",
    html("label", {}, "Hotels to sample",
      html("input", { type: "number", name: "sample", min: 1, max: 1e9, value: 1000, placeholder: "All", autofocus: true })),
    remark("Leave it empty to check all, which takes as much quota as a full sync."),
    checkbox("repair", "Repair what differs in this new sample. Otherwise nothing is written."));
  if (form) startRun("runs", { kind: "verify", sample: Number(form.get("sample")), repair: form.has("repair") });
}

export async function askToRepair(run) {
  const how = remark(`Those that run ${run.run_id} found out of step are fetched again, and made equal to what the supplier says now.`);
  if (await ask(`Repair ${plural(outOfStep(run), "hotel")}?`, "Repair", how)) startRun("runs", { kind: "verify", found_by: run.run_id, repair: true });
}

export async function askToResume(run) {
  const how = run.stopped_by ? "It carries on, and goes on holding the hotels of its findings." : "It carries on from where it stopped.";
  if (await ask(`Resume run ${run.run_id}?`, "Resume", remark(how))) resume(run);
}

// askToGoAhead resumes a run that its findings have paused, with the permits that they need.
export async function askToGoAhead(run, findings) {
  const removes = ({ sign }) => sign === "gone" || sign === "emptied";
  const permits = { allow_removals: findings.some(removes), allow_changes: !findings.every(removes) };
  const how = remark(`Run ${run.run_id} carries on from where it stopped, and writes changes of this kind, also those that it has yet to find.`);
  if (await ask("Accept what the supplier says?", "Go ahead", html("p", {}, reason(run)), how)) resume(run, permits);
}

export async function askToCancel(run) {
  const { run_id: id } = run;
  const rows = swaps(run) ? "What it has fetched is thrown away, and the tables stay as they were before it." : "What it has written stays.";
  if (await ask(`Cancel run ${id}?`, "Cancel the run", remark(`${rows} It cannot be resumed.`))) {
    send(`runs/${id}/cancel`, {}, () => `Run ${id} is cancelled.`);
  }
}

// askToUndo takes back a run for one hotel, or without hotelID for all.
export function askToUndo(runID, hotelID) {
  const path = `runs/${runID}/undo`;
  const scope = hotelID ? { hotel_ids: [hotelID] } : {};
  const confirm = async ({ hotels, restores, removes, runs }) => {
    const later = runs.filter((id) => id !== runID);
    const yes = await ask(`Undo run ${runID} for ${hotelID ? `hotel ${hotelID}` : plural(hotels, "hotel")}?`, "Undo",
      html("p", {}, `It gives ${plural(restores, "hotel")} the rows from before run ${runID}, and removes ${plural(removes, "hotel")} added since.`),
      later.length > 0 && html("p", {}, `It also undoes what ${plural(later.length, "later run")} wrote to them.`),
      remark("The next sync writes whatever the supplier then says. An undo can itself be undone."));
    if (yes) startRun(path, scope);
  };
  send(path, { ...scope, dry_run: true }, (plan) => {
    if (plan.hotels === 0) return `Run ${runID} has changed nothing that could be undone.`;
    confirm(plan);
  });
}

// The filter holds the time at which the entries were counted, so no more go than were confirmed.
export async function askToDismiss(filter, entries, which) {
  const consequence = remark("The hotels keep the rows that they have. If one fails again, it is listed again.");
  if (!await ask(`Dismiss ${plural(entries, "failure")}?`, "Dismiss", html("p", {}, which), consequence)) return;
  send("failures/dismiss", filter, ({ dismissed, already_dismissed: already }) => {
    const others = entries - dismissed - already;
    return [
      `Dismissed ${plural(dismissed, "failure")}.`,
      already > 0 && `Someone else had just dismissed ${count(already)}.`,
      others > 0 && `The other ${count(others)} had been mended or had failed again.`,
    ].filter(Boolean).join(" ");
  });
}
