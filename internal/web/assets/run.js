// One run: as a card while it is the newest or unfinished, and in full in a dialog.

import { askToCancel, askToResume } from "./actions.js";
import { get } from "./api.js";
import { notify } from "./dialogs.js";
import { byId, html, show } from "./dom.js";
import { count, duration, kind, moment, percent, plural, rate, sentence } from "./format.js";
import { badge, button, facts, remark, table } from "./parts.js";

const tableNames = document.body.dataset.tables.split("\n");
const bottlenecks = { quota: "all else keeps up", supplier: "waiting for replies", database: "waiting for writes" };

// A run that all its processes have left blocks no other. A new one has had no time to find a worker.
export const isAttended = (run) => run.status === "running" && (run.workers.length > 0 || run.seconds < 15);

const heading = (run, ...buttons) =>
  html("div", { class: "row" },
    html("h2", {}, `${kind(run)}, run ${run.run_id}`), badge(run.status),
    html("span", { class: "muted grow" }, moment(run.started_at)),
    html("div", { class: "buttons" }, buttons));

function stage(run) {
  if (run.status === "running" && run.workers.length === 0) return "waiting for a worker";
  if (run.phase === "listing") return `listing: ${plural(run.listed, "id")} so far`;
  return run.phase === "finishing" ? "finishing" : `${count(run.settled)} of ${count(run.total)}`;
}

const pace = (run) => [
  html("progress", { max: 100, value: run.percent, "aria-label": "Hotels settled" }),
  facts(
    ["Progress", percent(run), stage(run)],
    ["Time left", run.seconds_left === null ? "–" : duration(run.seconds_left), `${duration(run.seconds)} so far`],
    ["Requests a second", rate(run.requests_per_second), run.rate_limit ? `of a quota of ${count(run.rate_limit)}` : "no quota is set"],
    ["Bottleneck", run.bottleneck || "–", bottlenecks[run.bottleneck]],
    ["Written", count(run.written), `${count(run.unchanged)} unchanged`],
    ["Failed", count(run.failed)]),
];

function outcome(run) {
  const found = run.verify;
  const counts = found
    ? { Equal: run.unchanged, Missing: found.missing, Extra: found.extra, Different: found.different, Unreachable: found.unreachable }
    : { Written: run.written, Unchanged: run.unchanged, Failed: run.failed, Removed: run.removed };
  return facts(
    ["Hotels", count(run.settled), run.settled < run.total && `of ${count(run.total)}`],
    ...Object.entries(counts).map(([name, n]) => [name, count(n)]),
    found?.repair && ["Repaired", count(run.written + run.removed)],
    ["Took", duration(run.seconds), run.bottleneck && `bottleneck: ${run.bottleneck}`]);
}

const describePartition = (p) =>
  [`Partition ${p.number}: ${p.state}`, `${count(p.settled)} of ${count(p.size)}`, p.failed && `${count(p.failed)} failed`, p.worker, p.error]
    .filter(Boolean).join(", ");

const partitionMap = ({ partitions, partition_map: map = [] }) =>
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

const why = (run) => run.message !== "" && html("p", { class: `why ${run.status}` }, sentence(run.message));
const live = (run) => [pace(run), html("div", { class: "split" }, partitionMap(run), workers(run))];

// The verdict has already said why the last sync stopped, so explained leaves that out.
export function runCard(run, { busy, explained }) {
  const running = run.status === "running";
  const paused = run.status === "paused";
  return html("section", { class: "card run", id: `run-${run.run_id}`, "aria-label": `Run ${run.run_id}` },
    heading(run,
      button("Details", () => openRun(run.run_id), { class: "quiet" }),
      paused && button("Resume…", () => askToResume(run), { disabled: busy }),
      (running || paused) && button("Cancel…", () => askToCancel(run))),
    !explained && why(run),
    running ? live(run) : outcome(run));
}

const rowsPerTable = (run) =>
  Object.keys(run.tables).length === 0 ? remark("It has written no rows.") : table("Rows per table", [
    ["Table", "id", (name) => name],
    ["Rows deleted", "number", (name) => count(run.tables[name]?.deleted ?? 0)],
    ["Rows written", "number", (name) => count(run.tables[name]?.written ?? 0)],
  ], tableNames);

function describeDifference({ table: name, key, column, stored, supplied }) {
  const place = [name, key && `[${key}]`, column && `.${column}`].filter(Boolean).join("");
  return html("p", {}, html("code", {}, place), `: stored ${JSON.stringify(stored)}, supplied ${JSON.stringify(supplied)}`);
}

const findings = (run) =>
  run.findings && table("Examples of what it found", [
    ["Example", "id", (f) => f.hotel_id],
    ["Found", "whole", (f) => f.kind.replace("_", " ")],
    ["Details", "", (f) => f.differences?.map(describeDifference) ?? f.error ?? f.tables?.join(", ")],
  ], run.findings);

export async function openRun(id) {
  try {
    const run = await get(`runs/${id}`);
    show(byId("details-body"), html("div", { class: "run" },
      heading(run, button("Close", () => byId("details").close())),
      why(run), outcome(run),
      remark(`${plural(run.requests, "request")}; write mode ${run.write_mode}; unreadable values or rows dropped: ${count(run.dropped)}.`),
      partitionMap(run), findings(run), rowsPerTable(run)));
    byId("details").showModal();
  } catch (error) {
    notify(sentence(error.message), "bad");
  }
}
