// On a hotel's page: its property, the other hotels in it, and the decisions on them.

import { get } from "./api.js";
import { hasCatalogue, nameOf, refLink, refOf, root, tellIfSlow } from "./catalogue.js";
import { html } from "./dom.js";
import { sentence } from "./format.js";
import { button, part, remark, table } from "./parts.js";
import { ask } from "./question.js";
import { refresh } from "./refresh.js";
import { send } from "./send.js";

const { supplier } = document.body.dataset;
let latest = {}; // { ref, pending, property, error }

// read does not hold up the page's refresh, as the catalogue may be slow while the supplier is well.
function read(ref) {
  if (latest.ref !== ref) latest = { ref };
  const own = latest;
  if (own.pending) return own;
  own.pending = true;
  const asText = () => JSON.stringify([own.property, own.error?.message]);
  const before = asText();
  get("catalogue/property", { hotel: ref }, root)
    .then((property) => Object.assign(own, { property, error: null }), (error) => Object.assign(own, { property: null, error }))
    .then(() => {
      own.pending = false;
      if (asText() !== before) refresh();
    });
  return own;
}

const change = (path, body, done) => tellIfSlow(send(`catalogue/${path}`, body, () => done, root));

async function askToPart(hotel, other) {
  const form = await ask("Part these hotels?", "Part them",
    html("p", {}, `“${nameOf(hotel)}” (${refOf(hotel)}) and “${nameOf(other)}” (${refOf(other)}) will be in different properties, and no match joins them again.`),
    remark("One side keeps the property’s id. You can take this back on either hotel’s page."));
  if (form) change("decide", { hotel: refOf(hotel), other: refOf(other), same: false }, `${refOf(hotel)} and ${refOf(other)} are parted.`);
}

const why = ({ linked_by: by, linked_to: to, score, reasons }) => [
  to ? ["Linked to ", html("code", {}, refOf(to)), by !== "person" && score !== null && `, score ${score.toFixed(2)}`] : "No other hotel is linked to it",
  html("p", { class: "muted" }, reasons.join("; ")),
];

function members({ hotels }, ref) {
  const own = hotels.find((hotel) => refOf(hotel) === ref);
  if (hotels.length === 1) return remark("No other hotel is in it.");
  return table("Hotels in the property", [
    ["Hotel", "long", (hotel) => [hotel.name, html("p", {}, hotel === own ? [html("code", {}, ref), " ", html("span", { class: "badge idle" }, "this hotel")] : refLink(hotel))]],
    ["Address", "long", (hotel) => [hotel.address, hotel.city].filter(Boolean).join(", ")],
    ["Why it is here", "long", why],
    ["", "controls", (hotel) => hotel !== own && button("Part…", () => askToPart(own, hotel), { class: "quiet", "aria-label": `Part from ${refOf(hotel)}` })],
  ], hotels);
}

function takeBackButton({ hotel, other }) {
  const both = `${refOf(hotel)} and ${refOf(other)}`;
  return button("Take back", () => change("take-back", { hotel: refOf(hotel), other: refOf(other) }, `The decision on ${both} is taken back.`),
    { class: "quiet", "aria-label": `Take back ${both}` });
}

const decisions = (list) =>
  list.length > 0 && table("Decisions on the property’s hotels", [
    ["Decided by a person", "long", ({ hotel, other, same }) => [refLink(hotel), same ? " is the same as " : " is different from ", refLink(other)]],
    ["", "controls", takeBackButton],
  ], list);

function content(ref) {
  const { property, error } = read(ref);
  if (property) return part(`Property ${property.property_id}`, members(property, ref), decisions(property.decisions));
  if (!error) return part("Property", remark("Loading…"));
  return part("Property", error.status === 404 ? remark("It gets one with the next match.") : html("p", { class: "error" }, sentence(error.message)));
}

export const propertyPart = ({ hotel_id: id, stored }) => hasCatalogue && stored && html("div", { id: "property", tabindex: -1 }, content(`${supplier}:${id}`));
