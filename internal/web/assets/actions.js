// Everything that the dashboard can change.

import { post } from "./api.js";
import { ask, notify } from "./dialogs.js";
import { html } from "./dom.js";
import { kind, plural, sentence } from "./format.js";
import { remark } from "./parts.js";

let sending = false;

// act tells the page of every attempt: a refusal also means that it is out of date.
async function act(path, body, describe) {
  if (sending) return;
  sending = true;
  try {
    notify(describe(await post(path, body)));
  } catch (error) {
    notify(sentence(error.message), "bad");
  }
  sending = false;
  dispatchEvent(new Event("acted"));
}

const running = (run) => `${kind(run)} started as run ${run.run_id}.`;
const checkbox = (name, text) => html("label", { class: "check" }, html("input", { type: "checkbox", name }), text);
const removalsBox = () => checkbox("allow_removals", "Lift the removal and emptying guards: the supplier really has dropped that much.");

// A full sync that is paused is resumed, unless it is too old for that.
export const sync = (body = {}) => act("runs", body, (run) => `The full sync is under way as run ${run.run_id}.`);
export const replay = (filter) => act("failures/replay", filter, running);

export async function askToSync() {
  const form = await ask("Start a full sync?", "Start",
    remark("It fetches every hotel and writes what has changed. A paused full sync carries on from where it stopped."), removalsBox());
  if (form) sync({ allow_removals: form.has("allow_removals") });
}

export async function askToVerify() {
  const form = await ask("Compare the database with the supplier", "Verify",
    html("label", {}, "Hotels to sample",
      html("input", { type: "number", name: "sample", min: 1, max: 1e9, value: 1000, placeholder: "All" })),
    remark("Leave it empty to check all, which takes as much quota as a full sync."),
    checkbox("repair", "Repair what differs. Otherwise nothing is written."));
  if (form) act("runs", { kind: "verify", sample: Number(form.get("sample")), repair: form.has("repair") }, running);
}

export async function askToResume({ run_id: id }) {
  const form = await ask(`Resume run ${id}?`, "Resume", remark("It carries on from where it stopped."), removalsBox());
  if (form) act(`runs/${id}/resume`, { allow_removals: form.has("allow_removals") }, () => `Run ${id} is resumed.`);
}

export async function askToCancel({ run_id: id }) {
  if (await ask(`Cancel run ${id}?`, "Cancel the run", remark("What it has written stays. It cannot be resumed."))) {
    act(`runs/${id}/cancel`, {}, () => `Run ${id} is cancelled.`);
  }
}

export async function askToDismiss(filter, entries, which) {
  const consequence = remark("The hotels keep the rows that they have. If one fails again, it is listed again.");
  if (await ask(`Dismiss ${plural(entries, "failure")}?`, "Dismiss", html("p", {}, which), consequence)) {
    act("failures/dismiss", filter, (reply) => `Dismissed ${plural(reply.dismissed, "failure")}.`);
  }
}
