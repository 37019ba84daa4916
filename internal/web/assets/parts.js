// The pieces that several sections use.

import { addressWith } from "./address.js";
import { html, svg } from "./dom.js";

// A disabled button only says that it is, as a truly disabled one drops the focus.
// Give disabled the reason as a sentence: it shows when the button is pointed at, tapped or focused.
// Unless it repeats, the second half of a double click is ignored: by then the button may mean something else.
export const button = (label, use, { disabled, repeats, ...attributes } = {}) =>
  html("button", {
    type: "button", "aria-disabled": disabled ? "true" : null, "aria-description": typeof disabled === "string" && disabled ? disabled : null, ...attributes,
    onclick: ({ detail: clicks }) => {
      if (!disabled && (repeats || clicks < 2)) use();
    },
  }, label);

const signs = {
  good: "M10 16.5l4 4 8-9",
  warn: "M16 9.5v8M16 22v.1",
  bad: "M11.5 11.5l9 9M20.5 11.5l-9 9",
  busy: "M10 16h12M17 11l5 5-5 5",
  idle: "M11 16h10",
};

export const toneSign = (tone) => svg("svg", { class: "sign", viewBox: "0 0 32 32", "aria-hidden": "true" }, svg("path", { d: signs[tone] }));
export const badge = (word) => html("span", { class: `badge ${word}` }, word);
export const remark = (text) => html("p", { class: "muted" }, text);
export const hotelLink = (id) => html("a", { class: "id", href: addressWith({ hotel: id, run: null }) }, id);
export const openRun = (id) => location.assign(addressWith({ run: id }));
export const part = (title, ...children) => html("div", { class: "part" }, html("h3", {}, title), children);

// value sets what a column holds apart from the page's own words.
export const value = (text) =>
  text === null || text === "" ? html("i", { class: "muted" }, text === null ? "no value" : "empty") : html("span", { class: "value" }, text);

// Each fact is [name, value, note], or false to leave it out.
export const facts = (...list) =>
  html("dl", { class: "facts" }, list.filter(Boolean).map(([name, figure, note]) =>
    html("div", {}, html("dt", {}, name), html("dd", {}, figure, note ? html("small", {}, note) : null))));

// Each column is [heading, classes, a function from a row to its cell]. On a phone, cells show their data-label.
export const table = (label, columns, rows) =>
  html("div", { class: "scroll" }, html("table", { "aria-label": label },
    html("thead", {}, html("tr", {}, columns.map(([heading, classes]) => html("th", { scope: "col", class: classes }, heading)))),
    html("tbody", {}, rows.map((row) =>
      html("tr", {}, columns.map(([heading, classes, cell]) => html("td", { class: classes, "data-label": heading }, cell(row))))))));

export const place = ({ table: name, key, column }) => html("code", {}, name, key && `[${key}]`, column && `.${column}`);
