// The top card, which shows the state of the data as the server has judged it.

import { askToAccept } from "./accept.js";
import { askToCancel, askToGoAhead, replay, resume, sync } from "./actions.js";
import { byId, html, show } from "./dom.js";
import { warnings } from "./findings.js";
import { ago, count, duration, moment, plural, secondsBetween } from "./format.js";
import { button, facts, openRun, remark, toneSign } from "./parts.js";
import { noCalls, whyNoCall, whyNoFullSync, whyNoRun, worded } from "./wording.js";

const pageTitle = document.title;

function upkeep(status, failures) {
  const { last_success: success, next_sync_at: next, longest_unchecked_seconds: unchecked, now } = status;
  const deferred = status.last_sync?.deferred;
  return facts(
    ["Data last synced", success ? ago(success.stopped_at, now) : "never", success && `${moment(success.stopped_at)}, run ${success.run_id}`],
    ["Longest unchecked", unchecked === null ? "–" : duration(unchecked), deferred > 0 && `${plural(deferred, "hotel")} deferred`],
    ["Open failures", count(failures.total), failures.parked > 0 && `${count(failures.parked)} parked for a person`],
    ["Calls today", count(status.calls_today), status.daily_calls > 0 && `of ${count(status.daily_calls)}`],
    next ? ["Next sync", secondsBetween(now, next) < 1 ? "now" : `in ${duration(secondsBetween(now, next))}`, moment(next)] : ["Next sync", "not scheduled here"]);
}

// choices has, for each of a state's actions, [label, what it does, why it cannot be done now].
function choices(status) {
  const { state, findings } = status;
  const run = status.current_runs.find((current) => current.run_id === state.run_id);
  return {
    sync: ["Sync now", () => sync(), whyNoFullSync(status)],
    restart: ["Start a new sync", () => sync(), whyNoFullSync(status)],
    resume: ["Resume the sync", () => resume(run), whyNoFullSync(status)],
    go_ahead: ["Go ahead…", () => askToGoAhead(run, findings.filter((f) => f.runs.includes(run.run_id))), run?.kind === "sync" ? whyNoFullSync(status) : whyNoRun(status)],
    cancel: ["Cancel…", () => askToCancel(run)],
    accept: ["Accept…", () => askToAccept(findings), whyNoRun(status)],
    replay: [`Replay ${plural(state.open_failures, "failure")}`, () => replay({}), whyNoCall(status)],
    inspect: ["See what changed", () => openRun(state.run_id)],
  };
}

export function showVerdict(status, failures) {
  const { state, state: { tone, actions = [] } } = status;
  const title = worded(state.title, state);
  const choice = (action, i) => {
    const [label, use, disabled] = choices(status)[action];
    // Among several choices none is the usual one, so none stands out.
    return button(label, use, { id: i === 0 && "remedy", class: actions.length === 1 && !disabled && "primary", disabled });
  };
  document.title = `${title} · ${pageTitle}`;
  show(byId("verdict"),
    html("div", { class: `headline ${tone}` },
      toneSign(tone),
      html("div", { class: "grow" }, html("h2", { "aria-live": "polite" }, title), remark(worded(state.text, state))),
      html("div", { class: "buttons" }, actions.map(choice))),
    state.no_calls && html("p", { id: "no-calls", class: "why idle" }, noCalls(state.no_calls)),
    warnings(state.warnings),
    state.held_hotels > 0 && html("p", {}, html("a", { href: "#held" }, "Look through the held changes")),
    upkeep(status, failures));
}
