// The page of held changes: the open findings, and the hotels of the one that the address names.

import { askToAccept } from "./accept.js";
import { address, addressWith, setAddress } from "./address.js";
import { get } from "./api.js";
import { byId, html, show } from "./dom.js";
import { count, moment, plural } from "./format.js";
import { button, hotelLink, remark, table, value } from "./parts.js";
import { refresh } from "./refresh.js";

const pageSize = 25;
const section = byId("held");

let view; // { findings, finding, page, busy }
let ticked = new Set();
let earlier = []; // where the pages before this one begin
let turning = Promise.resolve();

const nothing = (text) => html("i", { class: "muted" }, text);

function sides({ sign, column }, hotel) {
  if (!column) return sign === "gone" ? [nothing("stored"), nothing("removed")] : [nothing("not stored"), nothing("added")];
  if (sign === "emptied" || sign === "shrunk") return [hotel.old, hotel.new].map((rows) => plural(Number(rows), "row"));
  return [hotel.old, hotel.new].map((text) => value(text || null));
}

const readPage = (finding, after = "") =>
  get(`held/${finding.finding}`, { after, limit: pageSize }).catch((error) => (error.status === 404 ? { hotels: [] } : Promise.reject(error)));

// Turns wait for one another, so that each of several quick taps counts.
function turn(step) {
  turning = turning.then(async () => {
    const { finding, page } = view;
    const from = address().after ?? "";
    if (step > 0 && !page.next) return;
    const after = step > 0 ? page.next : earlier.at(-1) ?? "";
    const turned = await readPage(finding, after);
    if (address().held !== String(finding.finding)) return;
    earlier = step > 0 ? [...earlier, from] : earlier.slice(0, -1);
    setAddress({ after });
    view.page = turned;
    render();
  }).catch(refresh); // which says what is wrong
}

function tick(hotels, on) {
  for (const { hotel_id: id } of hotels) on ? ticked.add(id) : ticked.delete(id);
  render();
}

async function acceptTicked() {
  if (!await askToAccept([view.finding], [...ticked])) return;
  ticked = new Set();
  render();
}

const tickBox = (hotel) =>
  html("input", { type: "checkbox", value: hotel.hotel_id, "aria-label": `Choose ${hotel.hotel_id}`, onclick: ({ target }) => tick([hotel], target.checked) });

function hotels({ finding, page, busy }) {
  const allTicked = page.hotels.every((hotel) => ticked.has(hotel.hotel_id));
  const isFirst = !address().after;
  const knowsPlace = isFirst || earlier[0] === "";
  const before = isFirst ? 0 : earlier.length * pageSize;
  const range = knowsPlace ? `${count(before + 1)}–${count(before + page.hotels.length)}` : count(page.hotels.length);
  return html("div", { id: "held-hotels", class: "card stack", tabindex: -1 },
    html("div", { class: "row" },
      html("h3", { class: "grow" }, `Hotels of finding ${finding.finding}`),
      button(allTicked ? "Choose none of these" : "Choose these", () => tick(page.hotels, !allTicked), { class: "quiet" }),
      button(ticked.size > 0 ? `Accept ${count(ticked.size)} chosen…` : "Accept chosen…", acceptTicked, { disabled: busy || (ticked.size === 0 && "Choose some hotels first.") })),
    html("div", { class: "row" },
      html("p", { class: "muted grow" }, page.hotels.length > 0 ? `${range} of ${count(finding.hotels)}` : "No more hotels."),
      button(isFirst || earlier.length > 0 ? "Previous" : "First", () => turn(-1), { repeats: true, disabled: isFirst && "This is the first page." }),
      button("Next", () => turn(1), { repeats: true, disabled: !page.next && "This is the last page." })),
    table(`Hotels of finding ${finding.finding}`, [
      ["Hotel", "id", (hotel) => [tickBox(hotel), hotelLink(hotel.hotel_id)]],
      ["Old", "side labelled", (hotel) => sides(finding, hotel)[0]],
      ["New", "side labelled", (hotel) => sides(finding, hotel)[1]],
    ], page.hotels));
}

const findingRow = (f, { finding: shown, busy }) =>
  html("div", { id: `finding-${f.finding}`, class: "finding row", "aria-current": f === shown && "true" },
    html("div", { class: "grow" },
      html("h3", {}, html("a", { href: addressWith({ held: f.finding, after: null }) }, `Finding ${f.finding}`), ` · ${plural(f.hotels, "hotel")}`),
      html("p", {}, `${f.text}.`),
      html("p", { class: "muted small" }, `Held since ${moment(f.opened_at)}, run ${f.runs[0]}`)),
    button("Accept…", () => askToAccept([f]), { disabled: busy, "aria-label": `Accept finding ${f.finding}` }));

function render() {
  const { findings, finding, busy } = view;
  show(section,
    html("div", { class: "card stack" },
      html("p", {}, html("a", { href: addressWith({ held: null, after: null }) }, "← Overview")),
      html("div", { class: "row" },
        html("h2", { class: "grow" }, "Held changes"),
        findings.length > 1 && button(`Accept all ${findings.length} findings…`, () => askToAccept(findings), { disabled: busy })),
      remark(findings.length === 0 ? "Nothing is held."
        : "These hotels keep their old rows. Accept what the supplier meant. The rest ends by itself with the first sync after the supplier is mended."),
      findings.length > 0 && !finding && html("p", { class: "why idle" }, `Finding ${address().held} is not open. These are:`),
      findings.map((f) => findingRow(f, view))),
    finding && hotels(view));
  for (const box of section.querySelectorAll("input")) box.checked = ticked.has(box.value);
}

const isWanted = () => "held" in address() && !address().hotel && !address().find;

export async function loadHeld({ busy }) {
  if (!isWanted()) {
    section.hidden = true;
    return;
  }
  const findings = await get("held");
  if (address().held === "" && findings.length > 0) setAddress({ held: findings[0].finding });
  const place = location.hash;
  const finding = findings.find((f) => String(f.finding) === address().held);
  const page = finding && await readPage(finding, address().after);
  if (place !== location.hash || !isWanted()) return;
  const isAnother = finding?.finding !== view?.finding?.finding;
  if (isAnother) ticked = new Set();
  if (isAnother || !address().after) earlier = [];
  view = { findings, finding, page, busy };
  render();
  if (section.hidden) {
    section.hidden = false;
    section.focus();
  } else if (isAnother && finding) {
    byId("held-hotels").scrollIntoView({ block: "nearest" });
  }
}
