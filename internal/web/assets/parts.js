// The pieces that several sections use.

import { html } from "./dom.js";

export const button = (label, onclick, attributes = {}) => html("button", { type: "button", onclick, ...attributes }, label);
export const badge = (word) => html("span", { class: `badge ${word}` }, word);
export const remark = (text) => html("p", { class: "muted" }, text);

// Each fact is [name, value, note], or false to leave it out.
export const facts = (...list) =>
  html("dl", { class: "facts" }, list.filter(Boolean).map(([name, value, note]) =>
    html("div", {}, html("dt", {}, name), html("dd", {}, value, note ? html("small", {}, note) : null))));

// Each column is [heading, classes, a function from a row to its cell].
export const table = (label, columns, rows) =>
  html("div", { class: "scroll" }, html("table", { "aria-label": label },
    html("thead", {}, html("tr", {}, columns.map(([heading, classes]) => html("th", { scope: "col", class: classes }, heading)))),
    html("tbody", {}, rows.map((row) => html("tr", {}, columns.map(([, classes, cell]) => html("td", { class: classes }, cell(row))))))));
