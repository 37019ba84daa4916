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
  Object.entries(counts(run)).filter(([, n]) => n > 0).map(([name, n]) => `${count(n)} ${name}`).join(", ") || "no hotels";

export const reach = (run) => (run.settled < run.total ? `${count(run.settled)} of ${plural(run.total, "hotel")}` : plural(run.total, "hotel"));

export const outage = ({ run_id: id, outage: { since, gives_up_at: until } }, now) =>
  `Calls have failed since ${moment(since)}. Run ${id} waits ${duration(secondsBetween(now, until))} more, until ${moment(until)}, and then pauses.`;
