// What several parts of the page say of a run.

import { count, duration, moment, plural, secondsBetween, sentence } from "./format.js";

export const outOfStep = ({ verify }) => (verify ? verify.missing + verify.extra + verify.different : 0);
export const reason = (run) => (run.reason ? sentence(run.reason) : "");

// A full sync in swap mode writes beside the tables, and switches at its end.
export const swaps = (run) => run.kind === "sync" && run.write_mode === "swap";
export const hasWritten = (run) => Object.keys(run.tables).length > 0 && (!swaps(run) || ["succeeded", "partial"].includes(run.status));

function counts(run) {
  const { verify, written, unchanged, failed, removed, held, waiting, deferred } = run;
  if (verify) return { "out of step": outOfStep(run), equal: unchanged, unreachable: verify.unreachable, repaired: verify.repair ? written + removed : 0, held };
  if (run.kind === "replay") return { mended: written + unchanged, "failed again": failed, gone: run.gone, held, deferred };
  return { [swaps(run) && !hasWritten(run) ? "written but not switched in" : "written"]: written, unchanged, failed, removed, held, waiting: waiting - held, deferred };
}

export const result = (run) =>
  Object.entries(counts(run)).filter(([, n]) => n > 0).map(([name, n]) => `${count(n)} ${name}`).join(", ") || "nothing to do";

export const reach = (run) => (run.settled < run.total ? `${count(run.settled)} of ${plural(run.total, "hotel")}` : plural(run.total, "hotel"));

// summary is a run's line in a list.
export const summary = (run) => (run.total === 0 ? (run.reason ? "No hotel was reached" : "Nothing to do") : `${reach(run)}: ${result(run)}`);

export const undoing = (run) => (run.undone_by ? `Run ${run.run_id} was undone${run.undone_in_part ? " in part" : ""} by run ${run.undone_by}.` : "");

// The server leaves times to the browser, which knows the reader's zone.
export const worded = (text, { times }) => text.replace(/\{(\w+)\}/g, (all, name) => (times && Object.hasOwn(times, name) ? moment(times[name]) : all));

export const noCalls = ({ reason: why, may_call_at: from }) => `${sentence(why)} Calling goes on at ${moment(from)}.`;

export function deferral(run, now) {
  if (!run.deferred_because) return "";
  const from = run.deferral?.may_call_at;
  return sentence(run.deferred_because) + (from && secondsBetween(now, from) > 0 ? ` Calling goes on at ${moment(from)}.` : "");
}

// These three say why something cannot be started now, or give "". A run that all its processes have left blocks no other.
export function whyNoRun({ current_runs: runs }) {
  const active = runs.find((run) => run.status === "running" && run.attended);
  return active ? `Run ${active.run_id} is running, and only one run can at a time.` : "";
}

export const whyNoFullSync = (status) => whyNoRun(status) || (status.state.no_calls ? noCalls(status.state.no_calls) : "");
export const whyNoCall = (status) => (status.state.no_calls?.limit === "daily_calls" ? whyNoFullSync(status) : whyNoRun(status));

export const outage = ({ run_id: id, outage: { since, gives_up_at: until } }, now) =>
  `Calls have failed since ${moment(since)}. Run ${id} waits ${duration(secondsBetween(now, until))} more, until ${moment(until)}, and then pauses.`;
