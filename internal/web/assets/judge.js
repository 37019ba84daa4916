// Decides what the top card says: did last night work, and the choices that mend it.

import { askToCancel, askToGoAhead, askToUndo, replay, resume, sync } from "./actions.js";
import { ago, count, duration, moment, percent, plural, secondsBetween } from "./format.js";
import { openRun } from "./parts.js";
import { hasWritten, outage, reach, reason, result, swaps } from "./wording.js";

const staleAfter = 26 * 3600; // without a schedule: a night, and two hours for a slow run
const lateAfter = 5 * 60; // with one: time for a replica to start the sync
const tolerableShare = 0.01; // of the hotels, failed and then dismissed

// A choice is [label, action, whether it also works while a run is running].
const syncNow = ["Sync now", () => sync()];

const questions = {
  change: "Did the supplier mean these changes?",
  emptying: "Did the supplier mean to empty these tables?",
  removal: "Have these hotels really left?",
};

function guardQuestion(run, isNewest) {
  const { run_id: id, stopped_by: guard } = run;
  const resumable = run.status === "paused" ? !run.resume_refusal : isNewest && run.gone > 0;
  const choices = [
    (resumable || run.kind === "sync") && ["Go ahead…", () => askToGoAhead(run, resumable)],
    run.status === "paused" && ["Cancel…", () => askToCancel(run), true],
    hasWritten(run) && ["Undo…", () => askToUndo(id)],
  ];
  const text = guard === "change" && run.findings_text?.length > 0 ? `The change guard paused run ${id} at ${percent(run)}.` : reason(run);
  return { tone: "bad", title: questions[guard], text, choices: choices.filter(Boolean), about: run, warned: true };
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
    return { tone: "warn", title: `The last sync finished with ${plural(last.findings_text.length, "warning")}`, text, choices, warned: true };
  }
  if (open > 0) return { tone: "warn", title: `The last sync finished; ${plural(open, "failure")} ${open === 1 ? "is" : "are"} open`, text, choices: replayAll };
  const unmended = laterRuns.filter((run) => run.kind === "replay").reduce((n, run) => n - run.written - run.unchanged - run.gone, last.failed);
  if (unmended > last.total * tolerableShare) {
    const title = `The last sync failed for ${count(last.failed)} of ${plural(last.total, "hotel")}`;
    return { tone: "warn", title, text: `No failures are open, but ${count(unmended)} closed without a replay, so their hotels may be out of date.`, choices: [syncNow] };
  }
  if (last.deferred > 0) return { tone: "warn", title: `The last sync deferred ${plural(last.deferred, "hotel")}`, text: `Calls or hours ran out. ${text}` };
  return { tone: "good", title: last.failed ? "The last sync finished; no failures are open" : "The last sync succeeded", text };
}

// Going ahead after the removal guard leaves the sync failed, and makes the next run one of just its gone hotels.
function removalAfter(last, laterRuns) {
  const next = laterRuns.at(-1);
  const tookThem = last.stopped_by === "removal" && next?.kind === "targeted" && next.total === last.gone;
  return tookThem && ["running", "succeeded", "partial"].includes(next.status) ? next : null;
}

// judge returns { tone, title, text, choices, about, warned }. about is the run that it explains, and warned asks for that run's warnings.
export function judge(status, openFailures, recentRuns) {
  const { last_sync: last, current_runs: current, now } = status;
  const waiting = current.find((run) => run.status === "running" && run.outage);
  if (waiting) return { tone: "warn", title: "The supplier is down", text: outage(waiting, now), about: waiting };
  const laterRuns = recentRuns.filter((run) => run.run_id > last?.run_id);
  const removal = last && removalAfter(last, laterRuns);
  const guarded = last?.status !== "running" &&
    [...current, !removal && last].find((run) => run?.stopped_by && ["paused", "failed"].includes(run.status));
  if (guarded) return guardQuestion(guarded, current.every((run) => run.run_id <= guarded.run_id));
  if (!last) return { tone: "idle", title: "No full sync yet", text: "The first one copies every hotel.", choices: [syncNow] };
  if (removal?.status === "running") return { tone: "busy", title: "Removing the hotels that have left", text: `Run ${removal.run_id} asks for them once more.` };
  if (!removal) return { about: last, ...unfinished(last, now) ?? finished(status, openFailures, laterRuns) };
  const removed = `Run ${removal.run_id} removed ${plural(removal.removed, "hotel")} that had left`;
  if (swaps(last)) return { tone: "warn", title: removed, text: "The last sync’s other changes were not switched in.", choices: [syncNow] };
  const verdict = finished(status, openFailures, laterRuns);
  return { about: last, ...verdict, ...verdict.tone === "good" && { title: removed, text: `The sync before it: ${verdict.text}` } };
}
