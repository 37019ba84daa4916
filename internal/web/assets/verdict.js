// The top of the page: did last night work, and the one click that mends it.

import { replay, sync } from "./actions.js";
import { byId, html, show, svg } from "./dom.js";
import { ago, count, duration, moment, percent, plural, secondsBetween, sentence } from "./format.js";
import { button, facts, remark } from "./parts.js";
import { isAttended } from "./run.js";

const staleAfter = 26 * 3600; // a night, and two hours for a slow run

const signs = {
  good: "M10 16.5l4 4 8-9",
  warn: "M16 9.5v8M16 22v.1",
  bad: "M11.5 11.5l9 9M20.5 11.5l-9 9",
  busy: "M10 16h12M17 11l5 5-5 5",
  idle: "M11 16h10",
};

function judge({ last_sync: last, now }, open) {
  const syncNow = ["Sync now", () => sync()];
  if (!last) return { tone: "idle", title: "No full sync yet", text: "The first one copies every hotel.", remedy: syncNow };
  const why = sentence(last.message);
  switch (last.status) {
    case "running":
      if (isAttended(last)) return { tone: "busy", title: "A full sync is running", text: `It began ${ago(last.started_at, now)}.` };
      return { tone: "warn", title: "The full sync is waiting for a worker", text: "If this lasts, the service’s log may say why.", remedy: syncNow };
    case "paused":
      return { tone: "bad", title: `The last sync paused at ${percent(last)}`, text: why, remedy: ["Resume the sync", () => sync()] };
    case "failed":
      return { tone: "bad", title: "The last sync failed", text: why, remedy: syncNow };
    case "cancelled":
      return { tone: "warn", title: `The last sync was cancelled at ${percent(last)}`, text: why, remedy: syncNow };
  }
  const text = `${plural(last.total, "hotel")} in ${duration(last.seconds)}: ${count(last.written)} written, ` +
    `${count(last.unchanged)} unchanged, ${count(last.failed)} failed, ${count(last.removed)} removed.`;
  if (secondsBetween(last.stopped_at, now) > staleAfter) {
    return { tone: "bad", title: "No sync for more than a day", text: `The last one: ${text}`, remedy: syncNow };
  }
  if (open > 0) {
    const remedy = [`Replay ${plural(open, "failure")}`, () => replay({})];
    return { tone: "warn", title: `The last sync finished; ${plural(open, "failure")} ${open === 1 ? "is" : "are"} open`, text, remedy };
  }
  return { tone: "good", title: last.failed ? "The last sync finished; no failures are open" : "The last sync succeeded", text };
}

export function showVerdict(status, failures, busy) {
  const { tone, title, text, remedy } = judge(status, failures.total);
  const { last_success: success, next_sync_at: next, now } = status;
  document.title = `${title} · hotelsync`;
  show(byId("verdict"),
    html("div", { class: `headline ${tone}` },
      svg("svg", { class: "sign", viewBox: "0 0 32 32", "aria-hidden": "true" }, svg("path", { d: signs[tone] })),
      html("div", { class: "grow" }, html("h2", { "aria-live": "polite" }, title), remark(text)),
      remedy && button(...remedy, { id: "remedy", class: "primary", disabled: busy })),
    facts(
      ["Data last synced", success ? ago(success.stopped_at, now) : "never", success && `${moment(success.stopped_at)}, run ${success.run_id}`],
      ["Open failures", count(failures.total), failures.parked > 0 && `${count(failures.parked)} parked for a person`],
      next ? ["Next sync", `in ${duration(secondsBetween(now, next))}`, moment(next)] : ["Next sync", "not scheduled here"]));
}
