// What the pages that show the catalogue share. Its routes are the process's, and so at the root.

import { get } from "./api.js";
import { byId, html, show } from "./dom.js";
import { plural, sentence } from "./format.js";
import { notify, withdraw } from "./notices.js";

const { dataset } = document.body;
const slowAfter = 2000;
let isLoadingLink = false;

export const hasCatalogue = "catalogue" in dataset;
export const root = dataset.root ?? "";

export const refOf = (hotel) => `${hotel.supplier}:${hotel.hotel_id}`;
export const nameOf = (hotel) => hotel.name || refOf(hotel);
export const pairsWaiting = (n) => `${plural(n, "pair")} waiting`;

// A process that serves one supplier has no pages for the others' hotels.
export function refLink(hotel, attributes) {
  if (!("several" in dataset) && hotel.supplier !== dataset.supplier) return html("code", {}, refOf(hotel));
  const page = "several" in dataset ? `${root}suppliers/${hotel.supplier}/` : "./";
  return html("a", { class: "id", href: `${page}#${new URLSearchParams({ hotel: hotel.hotel_id })}`, ...attributes }, refOf(hotel));
}

// tellIfSlow resolves as the change does, and meanwhile says why it takes long.
export async function tellIfSlow(change) {
  const timer = setTimeout(() => notify(change, "Not saved yet, most likely because a match is running. Keep this page open.", "warn"), slowAfter);
  const result = await change;
  clearTimeout(timer);
  withdraw(change);
  return result;
}

// loadReviewLink fills the first page's card, if it has one. A catalogue in trouble leaves the rest of the page alone.
export async function loadReviewLink() {
  if (!byId("catalogue") || isLoadingLink) return;
  isLoadingLink = true;
  const content = await get("catalogue/candidates", { limit: 1 }).then(
    ({ total: waiting }) => [
      html("p", { class: "muted grow" }, waiting > 0 ? "Some hotels may be the same, and need a person to decide." : "No hotel needs a person to decide."),
      html("a", { href: "review" }, `Review: ${pairsWaiting(waiting)}`),
    ],
    (error) => html("p", { class: "error" }, sentence(error.message)));
  isLoadingLink = false;
  show(byId("catalogue"), html("h2", {}, "Catalogue"), content);
}
