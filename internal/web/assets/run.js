// A run's card, and the figures that its details share with it.

import { askToCancel, askToRepair, askToResume } from "./actions.js";
import { html } from "./dom.js";
import { count, duration, kind, moment, percent, plural, rate, sentence } from "./format.js";
import { badge, button, facts, openRun, remark, table } from "./parts.js";
import { deferral, outage, outOfStep, reason, undoing } from "./wording.js";

const bottlenecks = { quota: "all else keeps up", supplier: "waiting for replies", database: "waiting for writes" };

export const heading = (run, ...buttons) =>
  html("div", { class: "row" },
    html("h2", {}, `${kind(run)}, run ${run.run_id}`), badge(run.outcome),
    html("span", { class: "muted grow" }, moment(run.started_at)),
    html("div", { class: "buttons" }, buttons));

function stage(run) {
  if (!run.attended) return "waiting for a worker";
  if (run.phase === "listing") return `listing: ${plural(run.listed, "id")} so far`;
  if (run.total_unknown) return `${count(run.settled)} so far; the total is not known`;
  return run.phase === "finishing" ? "finishing" : `${count(run.settled)} of ${count(run.total)}`;
}

const pace = (run) => [
  html("progress", { max: 100, value: run.percent, "aria-label": "Hotels settled" }),
  facts(
    ["Progress", percent(run), stage(run)],
    ["Time left", run.seconds_left === null ? "–" : duration(run.seconds_left), `${duration(run.working_seconds)} so far`],
    ["Requests a second", rate(run.requests_per_second), run.rate_limit ? `of a quota of ${rate(run.rate_limit)}` : "no quota is set"],
    ["Bottleneck", run.bottleneck || "–", bottlenecks[run.bottleneck]],
    run.verify ? ["Out of step", count(outOfStep(run)), `${count(run.unchanged)} equal`] : ["Written", count(run.written), `${count(run.unchanged)} unchanged${run.waiting ? `, ${count(run.waiting)} waiting` : ""}`],
    ["Failed", count(run.failed)]),
];

function outcome(run) {
  const found = run.verify;
  const counts = found
    ? { Equal: run.unchanged, Missing: found.missing, Extra: found.extra, Different: found.different, Unreachable: found.unreachable }
    : { Written: run.written, Unchanged: run.unchanged, Failed: run.failed, Removed: run.removed };
  return facts(
    ["Hotels", count(run.settled), !run.total_unknown && run.settled < run.total && `of ${count(run.total)}`],
    ...Object.entries(counts).map(([name, n]) => [name, count(n)]),
    found?.repair && ["Repaired", count(run.written + run.removed)],
    run.held > 0 && ["Held", count(run.held), "kept their old rows"],
    run.waiting > run.held && ["Waiting", count(run.waiting - run.held), "for the run’s end"],
    run.deferred > 0 && ["Deferred", count(run.deferred)],
    ["Took", duration(run.working_seconds), run.bottleneck && `bottleneck: ${run.bottleneck}`]);
}

export const figures = (run) => (run.status === "running" ? pace(run) : outcome(run));

const describePartition = (p) =>
  [`Partition ${p.number}: ${p.state}`, `${count(p.settled)} of ${count(p.size)}`, p.failed && `${count(p.failed)} failed`, p.worker, p.error]
    .filter(Boolean).join(", ");

export const partitionMap = ({ partitions, partition_map: map = [] }) =>
  map.length > 0 && html("div", {},
    html("h3", {}, "Partitions"),
    html("div", { class: map.length > 120 ? "map dense" : "map", "aria-hidden": "true" },
      map.map((p) => html("i", { class: p.state, title: describePartition(p) }))),
    html("p", { class: "muted small" },
      ["done", "running", "pending", "failed"].map((state) => html("span", { class: `key ${state}` }, `${count(partitions[state])} ${state}`))),
    map.filter((p) => p.state === "failed").slice(0, 5).map((p) => html("p", { class: "small" }, describePartition(p))));

const workers = (run) =>
  run.workers.length > 0 && table("Workers", [
    ["Worker", "id", (w) => w.name],
    ["State", "whole", (w) => (w.busy ? "fetching" : "not fetching")],
    ["Requests/s", "number", (w) => rate(w.requests_per_second) + (run.rate_limit ? ` of ${rate(w.rate_share)}` : "")],
  ], run.workers);

export const why = (run, now) => [
  run.outage && html("p", { class: "why warn" }, `The supplier is down. ${outage(run, now)}`),
  reason(run) !== "" && html("p", { class: `why ${run.status}` }, reason(run)),
  [undoing(run), deferral(run, now)].filter(Boolean).map((text) => html("p", { class: "why warn" }, text)),
];

export const repairButton = (run, busy) =>
  run.status !== "running" && outOfStep(run) > 0 && !run.verify.repair &&
    button(`Repair ${plural(outOfStep(run), "hotel")}…`, () => askToRepair(run), { disabled: busy });

// explained leaves out what the top card already says.
export function runCard(run, { busy, noFullSync, explained, now }) {
  const running = run.status === "running";
  const paused = run.status === "paused";
  return html("section", { class: "card run", id: `run-${run.run_id}`, "aria-label": `Run ${run.run_id}`, tabindex: -1 },
    heading(run,
      button("Details", () => openRun(run.run_id), { class: "quiet" }),
      repairButton(run, busy),
      paused && !run.resume_refusal && button("Resume…", () => askToResume(run), { disabled: run.kind === "sync" ? noFullSync : busy }),
      (running || paused) && button("Cancel…", () => askToCancel(run))),
    !explained && why(run, now),
    paused && run.resume_refusal && remark(sentence(run.resume_refusal)),
    figures(run),
    running && html("div", { class: "split" }, partitionMap(run), workers(run)));
}
