// Keeps the page up to date. It polls the status, and follows a running run's stream.

import { askToSync, askToVerify } from "./actions.js";
import { get } from "./api.js";
import { byId, show } from "./dom.js";
import { loadFailures, setFailuresBusy } from "./failures.js";
import { sentence } from "./format.js";
import { loadHistory } from "./history.js";
import { isAttended, runCard } from "./run.js";
import { showVerdict } from "./verdict.js";

const pollEvery = 2000;
const listsEvery = 20_000; // the lists cost more, so they wait for this or for a run to change

let status, failures;
let stream = null; // { id, source, run }
let lists = { runs: null, at: 0 };

const runningRun = () => status.current_runs.find((run) => run.status === "running");
const isBusy = () => status.current_runs.some(isAttended);

function render() {
  const busy = isBusy();
  const lastSync = status.last_sync?.run_id;
  // The verdict says all there is to say of a last sync that has ended.
  const cards = status.current_runs.filter((run) => run.phase !== "" || run.run_id !== lastSync);
  showVerdict(status, failures, busy);
  show(byId("current"), cards.map((run) =>
    runCard(run.run_id === stream?.id ? stream.run ?? run : run, { busy, explained: run.run_id === lastSync })));
  byId("start").disabled = byId("verify").disabled = busy;
}

function follow(id) {
  if (stream?.id === id) return;
  stream?.source.close();
  stream = id ? { id, source: new EventSource(`api/runs/${id}/progress`) } : null;
  if (!stream) return;
  stream.source.onerror = () => follow(null); // the next poll follows it again
  stream.source.onmessage = ({ data }) => {
    stream.run = JSON.parse(data);
    if (stream.run.status === "running") {
      render();
    } else {
      follow(null);
      refresh();
    }
  };
}

async function load(withLists) {
  const fresh = await get("status");
  const runs = fresh.current_runs.map((run) => `${run.run_id} ${run.status}`).join();
  if (withLists || runs !== lists.runs || performance.now() - lists.at > listsEvery) {
    [failures] = await Promise.all([loadFailures(), loadHistory()]);
    lists = { runs, at: performance.now() };
  }
  status = fresh;
  follow(document.hidden ? null : runningRun()?.run_id);
  setFailuresBusy(isBusy());
  render();
}

function showTrouble(error) {
  byId("offline").hidden = !error;
  show(byId("offline"), error && `${sentence(error.message)} What you see may be out of date; the page keeps trying.`);
  document.body.classList.toggle("outdated", Boolean(error));
}

// Refreshes take turns, so that a slow old reply cannot cover a new one.
let turn = Promise.resolve();
const refresh = (withLists = false) => (turn = turn.then(() => load(withLists)).then(() => showTrouble(null), showTrouble));

async function poll() {
  if (!document.hidden || !status) await refresh();
  setTimeout(poll, pollEvery);
}

byId("start").onclick = askToSync;
byId("verify").onclick = askToVerify;
addEventListener("acted", () => refresh(true));
// A browser allows six connections to a host, so hidden tabs give theirs up.
document.addEventListener("visibilitychange", () => (document.hidden ? follow(null) : refresh(true)));
poll();
