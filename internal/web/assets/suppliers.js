// The first page: did last night work, for every supplier? The gravest comes first.

import { get } from "./api.js";
import { loadReviewLink } from "./catalogue.js";
import { byId, html, show } from "./dom.js";
import { ago, count, moment, plural, sentence } from "./format.js";
import { facts, remark, toneSign } from "./parts.js";
import { refresh, refreshWith } from "./refresh.js";
import { worded } from "./wording.js";

const pollEvery = 3000;
const gravestFirst = ["bad", "warn", "idle", "busy", "good"];

// The sync that the data is from may lie behind the latest runs, as after many replays.
async function lastSync(name, runs, { synced_at: end }) {
  if (!end) return null;
  const isIt = (run) => run.kind === "sync" && Date.parse(run.stopped_at) === Date.parse(end);
  return runs.find(isIt) ?? (await get("runs", { kind: "sync" }, `suppliers/${name}/`).catch(() => [])).find(isIt);
}

async function describe(name, runs, state) {
  if (!state) return { name, tone: "bad", title: "Not available", text: sentence(runs.error) };
  return { name, state, tone: state.tone, title: worded(state.title, state), text: worded(state.text, state), sync: await lastSync(name, runs, state) };
}

const changes = ({ written, removed }) =>
  [written > 0 && `${plural(written, "hotel")} written`, removed > 0 && `${count(removed)} removed`].filter(Boolean).join(", ") || "nothing";

const leftOpen = ({ held_hotels: held, open_failures: failures }) =>
  [held > 0 && `${count(held)} held`, failures > 0 && plural(failures, "open failure")].filter(Boolean).join(", ");

const row = ({ name, state, tone, title, text, sync }) =>
  html("section", { id: `supplier-${name}`, class: `card supplier ${tone}`, "aria-label": name },
    toneSign(tone),
    html("h2", {}, html("a", { href: `suppliers/${name}/` }, name)),
    html("div", {}, html("h3", {}, title), tone !== "good" && html("p", { class: "muted lines" }, text)),
    state && facts(
      ["Last synced", state.synced_at ? ago(state.synced_at, Date.now()) : "never", state.synced_at && moment(state.synced_at)],
      ["What it changed", sync ? changes(sync) : "–", leftOpen(state)]));

function headline(suppliers) {
  const names = (...tones) => suppliers.filter(({ tone }) => tones.includes(tone)).map(({ name }) => name);
  const troubled = names("bad", "warn");
  const all = plural(suppliers.length, "supplier");
  if (troubled.length > 0) return [`${troubled.length} of ${all} ${troubled.length === 1 ? "needs" : "need"} attention`, troubled.join(", ")];
  const pending = names("idle", "busy");
  if (pending.length > 0) return [`${names("good").length} of ${all} in step`, `Still to finish a sync: ${pending.join(", ")}`];
  return ["Every supplier is in step", "Nothing needs attention."];
}

async function load() {
  loadReviewLink();
  const { suppliers: runs, states } = await get("suppliers");
  const suppliers = await Promise.all(Object.keys(runs).map((name) => describe(name, runs[name], states[name])));
  suppliers.sort((a, b) => gravestFirst.indexOf(a.tone) - gravestFirst.indexOf(b.tone));
  const [{ tone }] = suppliers;
  const [title, text] = headline(suppliers);
  document.title = `${title} · hotelsync`;
  show(byId("all"), html("div", { class: `headline ${tone}` },
    toneSign(tone), html("div", { class: "grow" }, html("h2", { "aria-live": "polite" }, title), remark(text))));
  show(byId("suppliers"), suppliers.map(row));
}

async function poll(isFirst) {
  if (isFirst || !document.hidden) await refresh();
  setTimeout(poll, pollEvery);
}

refreshWith(load);
document.addEventListener("visibilitychange", () => document.hidden || refresh());
poll(true);
