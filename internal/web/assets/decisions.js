// The decisions that were made on this page. They are saved in order, while the operator goes on.

import { post } from "./api.js";
import { nameOf, refOf, tellIfSlow } from "./catalogue.js";
import { sentence } from "./format.js";
import { notify, withdraw } from "./notices.js";

const retryAfter = 2000;

// Each is { pair, same, state, problem }, the newest first.
// Its state is "saving", "saved", "refused", "taking back" or "taken back".
export const decisions = [];

let outbox = Promise.resolve();
let changed = () => {};

export const onDecisionChange = (listener) => (changed = listener);
export const stands = ({ state }) => state === "saving" || state === "saved";
export const isUnsent = ({ state }) => state === "saving" || state === "taking back";
export const namesOf = ({ hotel, other }) => `“${nameOf(hotel)}” and “${nameOf(other)}”`;

// deliver tries again for as long as the server is busy or away, since a repeat does no harm. It resolves to a refusal, if any.
async function deliver(path, { hotel, other }, more) {
  for (;;) {
    const request = post(`catalogue/${path}`, { hotel: refOf(hotel), other: refOf(other), ...more });
    const error = await tellIfSlow(request.then(() => null, (failure) => failure));
    if (!error || error.status <= 500) {
      withdraw("unsent");
      return error;
    }
    notify("unsent", `Not saved yet. ${sentence(error.message)} Keep this page open: it keeps trying, and you can go on deciding.`, "warn");
    await new Promise((resolve) => setTimeout(resolve, retryAfter));
  }
}

function markRefused(decision, state, what, error) {
  Object.assign(decision, { state, problem: sentence(error.message) });
  notify(decision, `${what}: ${namesOf(decision.pair)}. ${decision.problem}`, "bad");
}

export function decide(pair, same) {
  const decision = { pair, same, state: "saving" };
  decisions.unshift(decision);
  outbox = outbox.then(async () => {
    const refusal = await deliver("decide", pair, { same });
    if (refusal) markRefused(decision, "refused", "Refused, and not saved", refusal);
    else if (decision.state === "saving") decision.state = "saved";
    changed();
  });
}

export function takeBack(decision) {
  decision.state = "taking back";
  outbox = outbox.then(async () => {
    if (decision.state === "refused") return; // it would take back someone else's
    const refusal = await deliver("take-back", decision.pair);
    const isGone = !refusal || refusal.status === 404;
    if (!isGone) markRefused(decision, "saved", "Not taken back", refusal);
    else Object.assign(decision, { state: "taken back", problem: null });
    changed();
  });
}

addEventListener("beforeunload", (event) => decisions.some(isUnsent) && event.preventDefault());
