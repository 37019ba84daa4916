// Two hotels side by side, and what speaks for and against their being one.

import { refLink } from "./catalogue.js";
import { html } from "./dom.js";
import { count, rate } from "./format.js";
import { facts, part, remark } from "./parts.js";

// The policy must be set before the address, which starts the request.
export const loadPhoto = ({ photo: src }) => src && html("img", { class: "photo", alt: "The supplier’s photo", referrerpolicy: "no-referrer", src });

function photo(hotel) {
  const image = loadPhoto(hotel);
  if (!image) return html("p", { class: "photo" }, "No photo");
  image.onerror = () => image.replaceWith(html("p", { class: "photo" }, "The photo did not load"));
  return image;
}

const joined = (separator, ...values) => values.filter(Boolean).join(separator);

const side = (hotel) =>
  html("article", {},
    photo(hotel),
    html("h3", { dir: "auto" }, hotel.name || "No name"),
    html("p", { class: "lines" }, joined("\n", hotel.address, joined(", ", joined(" ", hotel.postal_code, hotel.city), hotel.country)) || "No address"),
    html("p", { class: "muted lines" }, joined("\n", hotel.phone, hotel.stars > 0 && `${hotel.stars} ★`, hotel.giata_id && `GIATA ${hotel.giata_id}`) || " "),
    html("p", {}, refLink(hotel, { target: "_blank" })));

function distance(metres) {
  if (metres === null) return "not known";
  return metres < 1000 ? `${count(metres)} m` : `${rate(metres / 1000)} km`;
}

export const pairView = ({ hotel, other, meters: metres, score, reasons }) => [
  html("div", { class: "sides" }, side(hotel), side(other)),
  html("div", { class: "evidence" },
    facts(["Distance", distance(metres)], ["Score", score.toFixed(2)]),
    part("Reasons", reasons.length > 0 ? html("ul", {}, reasons.map((reason) => html("li", {}, reason))) : remark("None are recorded."))),
];
