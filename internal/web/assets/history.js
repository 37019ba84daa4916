// Past runs: charts of the full syncs, and a table of runs of every kind.

import { get } from "./api.js";
import { notify } from "./dialogs.js";
import { byId, html, show, svg } from "./dom.js";
import { count, duration, kind, moment, sentence } from "./format.js";
import { badge, button, remark, table } from "./parts.js";
import { openRun } from "./run.js";

const chartedSyncs = 30;
const fewestSlots = 10; // keeps a lone bar from filling the chart
const mostRuns = 200;
let listedRuns = 8;

function chart(title, syncs, { value, format, tone }) {
  const highest = Math.max(...syncs.map(value));
  const slot = 100 / Math.max(syncs.length, fewestSlots);
  const latest = syncs.at(-1);
  const summary = `latest ${format(value(latest))}, highest ${format(highest)}`;
  const bar = (run, i) => {
    const height = value(run) > 0 ? Math.max(2, 100 * value(run) / highest) : 0;
    const x = 100 - (syncs.length - i) * slot;
    const finished = run.status === "succeeded" || run.status === "partial";
    return svg("rect", { class: finished ? tone : "idle", x: `${x + slot * 0.2}%`, width: `${slot * 0.8}%`, y: `${100 - height}%`, height: `${height}%`, rx: 1.5 },
      svg("title", {}, `Run ${run.run_id}, ${moment(run.started_at)}, ${run.status}: ${format(value(run))}`));
  };
  return html("figure", {},
    html("figcaption", {}, html("h3", {}, title), html("p", { class: "muted small" }, summary)),
    svg("svg", { role: "img", "aria-label": `${title}: ${summary}` }, syncs.map(bar)),
    html("div", { class: "row muted small" },
      html("span", {}, syncs.length >= fewestSlots && moment(syncs[0].started_at)), html("span", {}, moment(latest.started_at))));
}

const charts = (syncs) => [
  chart("Duration of full syncs", syncs, { value: (run) => run.seconds, format: duration, tone: "busy" }),
  chart("Hotels written", syncs, { value: (run) => run.written, format: count, tone: "good" }),
  chart("Hotels failed", syncs, { value: (run) => run.failed, format: count, tone: "warn" }),
];

function showMore() {
  listedRuns = Math.min(listedRuns * 3, mostRuns);
  loadHistory().catch((error) => notify(sentence(error.message), "bad"));
}

// A running run's figures are in its card; here they would stand still.
const figure = (format, field) => (run) => (run.status === "running" ? "–" : format(run[field]));

const list = (runs) => [
  table("Past runs", [
    ["Run", "", (run) => button(`${run.run_id} · ${kind(run)}`, () => openRun(run.run_id), { class: "link" })],
    ["Status", "", (run) => badge(run.status)],
    ["Started", "whole", (run) => moment(run.started_at)],
    ["Took", "number minor", figure(duration, "seconds")],
    ["Hotels", "number minor", figure(count, "total")],
    ["Written", "number minor", figure(count, "written")],
    ["Failed", "number minor", figure(count, "failed")],
    ["Removed", "number minor", figure(count, "removed")],
  ], runs),
  runs.length >= listedRuns && listedRuns < mostRuns && button("Show more runs", showMore, { class: "link" }),
];

export async function loadHistory() {
  const [runs, syncs] = await Promise.all([get("runs", { limit: listedRuns }), get("runs", { kind: "sync", limit: chartedSyncs })]);
  const stopped = syncs.filter((run) => run.status !== "running").reverse();
  show(byId("charts"), stopped.length > 0 && charts(stopped));
  show(byId("runs"), runs.length > 0 ? list(runs) : remark("None yet."));
}
