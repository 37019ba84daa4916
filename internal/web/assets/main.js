// Keeps the page up to date. It polls the status, and follows a running run's stream.

import { askToSync, askToVerify } from "./actions.js";
import { get } from "./api.js";
import { loadReviewLink } from "./catalogue.js";
import { loadDetails } from "./details.js";
import { byId, show } from "./dom.js";
import { loadFailures, showFailures } from "./failures.js";
import "./focus.js";
import { loadHeld } from "./held.js";
import { loadHistory } from "./history.js";
import { loadHotel } from "./hotel.js";
import { button } from "./parts.js";
import { refresh, refreshAll, refreshWith } from "./refresh.js";
import { runCard } from "./run.js";
import { announceEndings } from "./send.js";
import { showVerdict } from "./verdict.js";
import { whyNoCall, whyNoFullSync, whyNoRun } from "./wording.js";

const pollEvery = 2000;
const listsEvery = 20_000; // the lists cost more, so they wait for this or for a run to change

let status, failures;
let stream = null; // { id, source, run }
let lists = { runs: null, at: 0 };
let failuresWereMoving = false;

const runningRun = ({ current_runs: runs }) => runs.find((run) => run.status === "running");

function render() {
  const busy = whyNoRun(status);
  const noFullSync = whyNoFullSync(status);
  const freshest = (run) => (run && run.run_id === stream?.id ? stream.run ?? run : run);
  const runs = status.current_runs.map(freshest);
  const card = (run) => runCard(run, { busy, noFullSync, now: status.now, explained: run.run_id === status.state.run_id });
  showVerdict(status, failures);
  // The verdict says all there is to say of a sync that has ended. Other runs
  // stand below the failures, which so keep their place while they are replayed.
  show(byId("syncs"), runs.filter((run) => run.kind === "sync" && run.phase !== "").map(card));
  show(byId("other-runs"), runs.filter((run) => run.kind !== "sync").map(card));
  show(byId("starters"),
    button("Verify…", askToVerify, { id: "verify", disabled: whyNoCall(status) }),
    button("Start a sync…", askToSync, { id: "start", disabled: noFullSync }));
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
  loadReviewLink();
  const fresh = await get("status");
  const runs = fresh.current_runs.map((run) => `${run.run_id} ${run.status}`).join();
  const listsAreDue = withLists || runs !== lists.runs || performance.now() - lists.at > listsEvery;
  // The server shares a reading for a moment, so failures are read once more after they have stopped moving.
  const failuresAreMoving = runs !== lists.runs || Boolean(runningRun(fresh));
  [failures] = await Promise.all([
    listsAreDue || failuresAreMoving || failuresWereMoving ? loadFailures() : failures,
    listsAreDue && loadHistory(),
  ]);
  if (listsAreDue) lists = { runs, at: performance.now() };
  failuresWereMoving = failuresAreMoving;
  status = fresh;
  follow(document.hidden ? null : runningRun(status)?.run_id);
  showFailures(whyNoCall(status));
  render();
  const state = { busy: whyNoRun(status), now: status.now };
  await loadDetails(state); // first, since an open dialog would keep the focus from a hotel's page
  await Promise.all([loadHotel(state), loadHeld(state), announceEndings(status.current_runs)]);
}

async function poll() {
  if (!document.hidden || !status) await refresh();
  setTimeout(poll, pollEvery);
}

refreshWith(load);
addEventListener("hashchange", refreshAll);
// A browser allows six connections to a host, so hidden tabs give theirs up.
document.addEventListener("visibilitychange", () => (document.hidden ? follow(null) : refreshAll()));
poll();
