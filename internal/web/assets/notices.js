// Short messages at the foot of the window.

import { byId, html, show } from "./dom.js";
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

// A notice of trouble stays until it is closed, or replaced by one on the same subject.
export function notify(subject, text, tone = "good") {
  const notice = { subject, text, tone };
  setNotices([...notices.filter((other) => other.subject !== subject), notice]);
  if (tone === "good") setTimeout(() => close(notice), goodStaysFor);
}
