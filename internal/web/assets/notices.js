// Short messages at the foot of the window.

import { byId, html, show } from "./dom.js";
import { sentence } from "./format.js";
import { button } from "./parts.js";

const goodStaysFor = 10_000;
const mostNotices = 3;
let notices = [];

function setNotices(list) {
  notices = list.slice(-mostNotices);
  show(byId("notice"), notices.map((notice) =>
    html("div", { class: notice.tone }, html("p", {}, notice.text), button("Close", () => close(notice), { class: "quiet" }))));
}

const close = (notice) => setNotices(notices.filter((other) => other !== notice));
const closeSoon = (notice) => (notice.timer ??= setTimeout(() => close(notice), goodStaysFor));

export const withdraw = (subject) => setNotices(notices.filter((other) => other.subject !== subject));

// A notice of trouble stays until it is closed, its cause has ended, or one on the same subject replaces it.
export function notify(subject, text, tone = "good", error = null) {
  const notice = { subject, text, tone, error };
  setNotices([...notices.filter((other) => other.subject !== subject), notice]);
  if (tone === "good") closeSoon(notice);
}

export const notifyOfError = (subject, error) => notify(subject, sentence(error.message), "bad", error);

// closeOutdated is for a page that has just been read afresh. An error stays as long as the run
// that was in its way. The cause of any other has passed or now shows, so it only stays to be read.
export function closeOutdated(currentRuns) {
  const unfinished = currentRuns.filter((run) => ["running", "paused"].includes(run.status)).map((run) => run.run_id);
  notices.filter(({ error }) => error && !unfinished.includes(error.runID)).forEach(closeSoon);
}
