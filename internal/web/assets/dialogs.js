import { byId, html, show } from "./dom.js";
import { button } from "./parts.js";

let noticeTimer;

// A notice of trouble stays until it is closed or replaced.
export function notify(text, tone = "good") {
  const close = () => show(byId("notice"));
  clearTimeout(noticeTimer);
  show(byId("notice"), html("div", { class: tone }, html("p", {}, text), button("Close", close, { class: "quiet" })));
  if (tone === "good") noticeTimer = setTimeout(close, 6000);
}

// ask resolves to the form's fields, or to null if the user goes back.
export function ask(title, yes, ...body) {
  const dialog = byId("question");
  byId("question-title").textContent = title;
  byId("question-yes").textContent = yes;
  byId("question-no").onclick = () => dialog.close();
  byId("question-body").replaceChildren(...body);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "yes" ? new FormData(dialog.querySelector("form")) : null);
  });
}
