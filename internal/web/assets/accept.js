// The question before held changes are written.

import { get, post } from "./api.js";
import { html } from "./dom.js";
import { count, plural } from "./format.js";
import { notify, notifyOfError, withdraw } from "./notices.js";
import { remark } from "./parts.js";
import { ask } from "./question.js";
import { startRun } from "./send.js";

const mostNamed = 20;
let asking = false;

const listed = (ids) => ids.slice(0, mostNamed).join(", ") + (ids.length > mostNamed ? ` and ${count(ids.length - mostNamed)} more` : "");

function question({ findings: ids, hotel_ids: hotels }, open, { writes, removes, stay_held: stay }, again) {
  const chosen = open.filter((f) => ids.includes(f.finding));
  const others = open.length - chosen.length;
  const which = chosen.length === 1 ? `finding ${ids[0]}` : plural(chosen.length, "finding");
  return ask(`Accept ${which}${hotels ? ` for ${plural(hotels.length, "hotel")}` : ""}?`, "Accept",
    again && html("p", { class: "why warn" }, "What is held has changed since you were asked, so nothing was accepted. This is how it stands now."),
    chosen.map((f) => remark(`Finding ${f.finding}: ${f.text}.`)),
    hotels && html("p", {}, `Only for ${listed(hotels)}.`),
    html("p", {}, html("b", {}, `It writes the held rows of ${plural(writes, "hotel")}, and removes ${plural(removes, "hotel")}.`),
      writes > 0 && " A hotel is written whole, with its changes that no finding holds."),
    stay > 0 && html("p", {}, `Another finding goes on holding ${plural(stay, "hotel")} of these, until you accept that too.`),
    remark(`${others > 0 ? "No other finding is accepted. " : ""}It makes no call, and can be undone.`));
}

// A sync may end while the question is open. What it has added is not accepted unseen.
async function confirm(scope) {
  let open = await get("held");
  for (let again = false; ; again = true) {
    notify("accept", "Counting what would be accepted…", "busy");
    const plan = await post("held/accept", { ...scope, dry_run: true });
    if (plan.writes + plan.removes + plan.stay_held === 0) throw new Error("none of these hotels is held now, or an unfinished run has newer rows for them");
    withdraw("accept");
    if (!await question(scope, open, plan, again)) return false;
    const asked = JSON.stringify(open);
    open = await get("held");
    if (JSON.stringify(open) === asked) return true;
  }
}

// askToAccept names the findings on show, so that none is accepted unseen. Without hotelIDs it means all their hotels.
export async function askToAccept(findings, hotelIDs) {
  if (asking) return false;
  asking = true;
  const scope = { findings: findings.map((f) => f.finding), hotel_ids: hotelIDs };
  const confirmed = await confirm(scope).catch((error) => {
    notifyOfError("accept", error.status === 404 ? new Error("that finding has ended, so nothing was accepted") : error);
    return false;
  });
  asking = false;
  if (confirmed) startRun("held/accept", scope);
  return confirmed;
}
