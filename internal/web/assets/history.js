// Past runs: charts of the full syncs, and a table of runs of every kind.

import { get } from "./api.js";
import { byId, html, show, svg } from "./dom.js";
import { count, duration, kind, moment } from "./format.js";
import { badge, button, openRun, remark, table } from "./parts.js";
import { refreshAll } from "./refresh.js";
import { summary, undoing } from "./wording.js";

const chartedSyncs = 30;
const fewestSlots = 10; // keeps a lone bar from filling the chart
const mostRuns = 200;
let listedRuns = 8;

function chart(title, syncs, { value, format, tone }) {
  const highest = Math.max(...syncs.map(value));
  const slot = 100 / Math.max(syncs.length, fewestSlots);
  const latest = syncs.at(-1);
  const extremes = `latest ${format(value(latest))}, highest ${format(highest)}`;
  const bar = (run, i) => {
    const height = value(run) > 0 ? Math.max(2, 100 * value(run) / highest) : 0;
    const x = 100 - (syncs.length - i) * slot;
    const finished = ["succeeded", "partial"].includes(run.status) && run.outcome !== "undone";
    return svg("rect", { class: finished ? tone : "idle", x: `${x + slot * 0.2}%`, width: `${slot * 0.8}%`, y: `${100 - height}%`, height: `${height}%`, rx: 1.5 },
      svg("title", {}, `Run ${run.run_id}, ${moment(run.started_at)}, ${run.outcome}: ${format(value(run))}`));
  };
  return html("figure", {},
    html("figcaption", {}, html("h3", {}, title), html("p", { class: "muted small" }, extremes)),
    svg("svg", { role: "img", "aria-label": `${title}: ${extremes}` }, syncs.map(bar)),
    html("div", { class: "row muted small" },
      html("span", {}, syncs.length >= fewestSlots && moment(syncs[0].started_at)), html("span", {}, moment(latest.started_at))));
}

const charts = (syncs) => [
  chart("Duration of full syncs", syncs, { value: (run) => run.working_seconds, format: duration, tone: "busy" }),
  chart("Hotels written", syncs, { value: (run) => run.written, format: count, tone: "good" }),
  chart("Hotels failed", syncs, { value: (run) => run.failed, format: count, tone: "warn" }),
];

function showMore() {
  listedRuns = Math.min(listedRuns * 3, mostRuns);
  refreshAll();
}

// A running run's figures are in its card; here they would stand still.
const figure = (format) => (run) => (run.status === "running" ? "–" : format(run));

const list = (runs) => [
  table("Past runs", [
    ["Run", "whole", (run) => button(`${run.run_id} · ${kind(run)}`, () => openRun(run.run_id), { class: "link" })],
    ["Status", "whole", (run) => [badge(run.outcome), run.warnings && [" ", badge("warned")]]],
    ["Started", "whole", (run) => moment(run.started_at)],
    ["Took", "number minor", figure((run) => duration(run.working_seconds))],
    ["Result", "long", figure((run) => [summary(run), undoing(run)].filter(Boolean).join(". "))],
  ], runs.slice(0, listedRuns)),
  runs.length > listedRuns && button("Show more runs", showMore, { class: "link" }),
];

export async function loadHistory() {
  const limit = Math.min(listedRuns + 1, mostRuns);
  const [runs, syncs] = await Promise.all([get("runs", { limit }), get("runs", { kind: "sync", limit: chartedSyncs })]);
  const stopped = syncs.filter((run) => run.status !== "running").reverse();
  show(byId("charts"), stopped.length > 0 && charts(stopped));
  show(byId("runs"), runs.length > 0 ? list(runs) : remark("None yet."));
}
