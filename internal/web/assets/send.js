// Sends what the operator has asked for, in order, and says what came of it.

import { get, post } from "./api.js";
import { kind } from "./format.js";
import { closeOutdated, notify, notifyOfError } from "./notices.js";
import { refreshAll } from "./refresh.js";
import { deferral, result } from "./wording.js";

const pending = new Set();
const awaited = new Map(); // the notice's subject and the run's hotel, by the id of a run that was set going here
let queue = Promise.resolve();

// send ignores a repeat of a request whose effect the page does not show yet. A refusal too means that the page is out of date.
// It resolves once the server has answered.
export function send(path, body, use, base = "") {
  const subject = path + JSON.stringify(body);
  if (pending.has(subject)) return queue;
  pending.add(subject);
  queue = queue.then(async () => {
    try {
      const text = use(await post(path, body, base), subject);
      if (text) notify(subject, text);
    } catch (error) {
      notifyOfError(subject, error);
    }
    refreshAll().then(() => pending.delete(subject));
  });
  return queue;
}

export const startRun = (path, body) =>
  send(path, body, (run, subject) => {
    const whose = body?.hotel_ids?.length === 1 ? ` of hotel ${body.hotel_ids[0]}` : "";
    awaited.set(run.run_id, { subject, whose });
    return `${kind(run)}${whose} is under way as run ${run.run_id}.`;
  });

export async function announceEndings(currentRuns) {
  closeOutdated(currentRuns);
  for (const [id, { subject, whose }] of awaited) {
    if (currentRuns.some((current) => current.run_id === id && current.status === "running")) continue;
    const run = await get(`runs/${id}`); // currentRuns may have been read before it was set going
    if (run.status === "running") continue;
    awaited.delete(id);
    if (run.kind === "sync") continue; // the top card says it
    const ended = { partial: "finished", differences: "found differences", deferred: "stopped" }[run.outcome] ?? run.outcome;
    notify(subject, `${kind(run)}${whose}, run ${id}, ${ended}: ${result(run)}. ${deferral(run, run.stopped_at)}`.trim(), run.outcome === "succeeded" ? "good" : "warn");
  }
}
