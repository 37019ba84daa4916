import { byId, show } from "./dom.js";

// ask resolves to the form's fields, or to null if the user goes back.
export function ask(title, yes, ...body) {
  const dialog = byId("question");
  byId("question-title").textContent = title;
  byId("question-yes").textContent = yes;
  byId("question-no").onclick = () => dialog.close();
  byId("question-body").replaceChildren(); // or the fields would keep their last answers
  show(byId("question-body"), body);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => dialog.open || resolve(dialog.returnValue === "yes" ? new FormData(dialog.querySelector("form")) : null);
  });
}
