// Decides what the top card says: did last night work, and the choices that mend it.

import { askToAccept, askToCancel, askToGoAhead, replay, resume, sync } from "./actions.js";
import { ago, count, duration, moment, percent, plural, secondsBetween } from "./format.js";
import { openRun } from "./parts.js";
import { outage, reach, reason, result } from "./wording.js";

const staleAfter = 26 * 3600; // without a schedule: a night, and two hours for a slow run
const lateAfter = 5 * 60; // with one: time for a replica to start the sync
const tolerableShare = 0.01; // of the hotels, failed and then dismissed

// A choice is [label, action, whether it also works while a run is running].
const syncNow = ["Sync now", () => sync()];

function heldQuestion({ findings, held_hotels: hotels, current_runs: current }) {
  const title = findings.every((f) => f.sign === "gone") ? "Have these hotels really left?" : "Did the supplier mean these changes?";
  const question = { tone: "bad", title, warned: findings.map((f) => f.text) };
  const held = `The old rows of ${plural(hotels, "hotel")} stay live. If the supplier is mended, the next sync ends the hold.`;
  const accept = ["Accept…", () => askToAccept(findings)];
  const paused = current.find((run) => run.status === "paused" && run.stopped_by);
  if (!paused) return { ...question, text: held, choices: [accept, syncNow] };
  const own = findings.filter((f) => f.runs.includes(paused.run_id));
  const goAhead = paused.resume_refusal || own.length === 0 ? accept : ["Go ahead…", () => askToGoAhead(paused, own)];
  const choices = [goAhead, ["Cancel…", () => askToCancel(paused), true]];
  return { ...question, text: `A finding paused run ${paused.run_id} at ${percent(paused)}. ${held}`, choices, about: paused };
}

function unfinished(last, now) {
  const text = reason(last);
  switch (last.status) {
    case "running":
      if (last.attended) return { tone: "busy", title: "A full sync is running", text: `It began ${ago(last.started_at, now)}.` };
      return { tone: "warn", title: "The full sync is waiting for a worker", text: "If this lasts, the service’s log may say why.", choices: [syncNow] };
    case "paused": {
      const choice = last.resume_refusal ? ["Start a new sync", () => sync()] : ["Resume the sync", () => resume(last)];
      return { tone: "bad", title: `The last sync paused at ${percent(last)}`, text, choices: [choice] };
    }
    case "failed":
      return { tone: "bad", title: "The last sync failed", text, choices: [syncNow] };
    case "cancelled":
      return { tone: "warn", title: `The last sync was cancelled at ${percent(last)}`, text, choices: [syncNow] };
  }
}

function lateness({ last_sync: last, sync_due_at: due, now }) {
  if (due) return secondsBetween(due, now) > lateAfter && `The sync of ${moment(due)} was missed`;
  return secondsBetween(last.stopped_at, now) > staleAfter && "No sync for more than a day";
}

function finished(status, open, laterRuns) {
  const { last_sync: last } = status;
  const text = `${reach(last)} in ${duration(last.working_seconds)}: ${result(last)}.`;
  const late = lateness(status);
  if (late) return { tone: "bad", title: late, text: `The last one: ${text}`, choices: [syncNow] };
  const replayAll = open > 0 ? [[`Replay ${plural(open, "failure")}`, () => replay({})]] : [];
  if (last.findings_text?.length > 0) {
    const choices = [["See what changed", () => openRun(last.run_id), true], ...replayAll];
    return { tone: "warn", title: `The last sync finished with ${plural(last.findings_text.length, "warning")}`, text, choices, warned: last.findings_text };
  }
  if (open > 0) return { tone: "warn", title: `The last sync finished; ${plural(open, "failure")} ${open === 1 ? "is" : "are"} open`, text, choices: replayAll };
  const unmended = laterRuns.filter((run) => run.kind === "replay").reduce((n, run) => n - run.written - run.unchanged - run.gone, last.failed);
  if (unmended > last.total * tolerableShare) {
    const title = `The last sync failed for ${count(last.failed)} of ${plural(last.total, "hotel")}`;
    return { tone: "warn", title, text: `No failures are open, but ${count(unmended)} closed without a replay, so their hotels may be out of date.`, choices: [syncNow] };
  }
  if (last.deferred > 0) return { tone: "warn", title: `The last sync deferred ${plural(last.deferred, "hotel")}`, text: `Calls or hours ran out. ${text}` };
  if (last.held > 0) return { tone: "good", title: "The last sync finished; nothing is held any more", text };
  return { tone: "good", title: last.failed ? "The last sync finished; no failures are open" : "The last sync succeeded", text };
}

// judge returns { tone, title, text, choices, about, warned }. about is the run that it explains, and warned are warnings to show.
export function judge(status, openFailures, recentRuns) {
  const { last_sync: last, current_runs: current, now } = status;
  const waiting = current.find((run) => run.status === "running" && run.outage);
  if (waiting) return { tone: "warn", title: "The supplier is down", text: outage(waiting, now), about: waiting };
  if (status.findings.length > 0 && last?.status !== "running") return heldQuestion(status);
  if (!last) return { tone: "idle", title: "No full sync yet", text: "The first one copies every hotel.", choices: [syncNow] };
  const laterRuns = recentRuns.filter((run) => run.run_id > last.run_id);
  return { about: last, ...unfinished(last, now) ?? finished(status, openFailures, laterRuns) };
}
