// The top card.

import { byId, html, show, svg } from "./dom.js";
import { warnings } from "./findings.js";
import { ago, count, duration, moment, plural, secondsBetween } from "./format.js";
import { button, facts, remark } from "./parts.js";

const signs = {
  good: "M10 16.5l4 4 8-9",
  warn: "M16 9.5v8M16 22v.1",
  bad: "M11.5 11.5l9 9M20.5 11.5l-9 9",
  busy: "M10 16h12M17 11l5 5-5 5",
  idle: "M11 16h10",
};

function upkeep(status, failures) {
  const { last_success: success, next_sync_at: next, longest_unchecked_seconds: unchecked, now } = status;
  const deferred = status.last_sync?.deferred;
  return facts(
    ["Data last synced", success ? ago(success.stopped_at, now) : "never", success && `${moment(success.stopped_at)}, run ${success.run_id}`],
    ["Longest unchecked", unchecked === null ? "–" : duration(unchecked), deferred > 0 && `${plural(deferred, "hotel")} deferred`],
    ["Open failures", count(failures.total), failures.parked > 0 && `${count(failures.parked)} parked for a person`],
    ["Calls today", count(status.calls_today), status.daily_calls > 0 && `of ${count(status.daily_calls)}`],
    next ? ["Next sync", `in ${duration(secondsBetween(now, next))}`, moment(next)] : ["Next sync", "not scheduled here"]);
}

export function showVerdict({ tone, title, text, choices = [], warned }, { status, failures, busy }) {
  // Among several choices none is the usual one, so none stands out.
  const choice = ([label, use, worksWhileBusy], i) =>
    button(label, use, { id: i === 0 && "remedy", class: choices.length === 1 && "primary", disabled: busy && !worksWhileBusy });
  document.title = `${title} · hotelsync`;
  show(byId("verdict"),
    html("div", { class: `headline ${tone}` },
      svg("svg", { class: "sign", viewBox: "0 0 32 32", "aria-hidden": "true" }, svg("path", { d: signs[tone] })),
      html("div", { class: "grow" }, html("h2", { "aria-live": "polite" }, title), remark(text)),
      html("div", { class: "buttons" }, choices.map(choice))),
    warnings(warned),
    upkeep(status, failures));
}
