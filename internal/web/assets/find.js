// Find: an id opens its hotel, and any other text gives a list of matches.

import { sync } from "./actions.js";
import { address, addressWith } from "./address.js";
import { find, get } from "./api.js";
import { byId, html } from "./dom.js";
import { plural, sentence } from "./format.js";
import { button, hotelLink, remark, table } from "./parts.js";
import { ask } from "./question.js";
import { refresh } from "./refresh.js";

let latest = {}; // { text, pending, reply, error }

byId("hotel-id").value = address().find ?? "";
byId("find").onsubmit = async (event) => {
  event.preventDefault();
  const text = byId("hotel-id").value.trim();
  if (!text) return;
  const hotel = await find(`hotels/${encodeURIComponent(text)}`).catch(() => null); // the search will say what is wrong
  latest = {};
  location.assign(addressWith({ held: null, ...hotel?.hotel_id ? { hotel: text, find: null } : { hotel: null, find: text } }));
  refresh();
};

// search does not hold up the page's refresh, as the first after a large load can take a while. Each refresh retries a failed one.
function search(text) {
  if (latest.text !== text) latest = { text };
  const own = latest;
  if (own.pending || own.reply) return own;
  own.pending = true;
  get("hotels", { search: text })
    .then((reply) => Object.assign(own, { reply, error: null }), (error) => Object.assign(own, { error }))
    .then(() => {
      own.pending = false;
      if (own.reply) refresh();
    });
  return own;
}

// The field starts empty, since what was searched for may be a name, which must not reach the supplier as an id.
async function askForID() {
  const form = await ask("Fetch a hotel from the supplier", "Fetch",
    html("label", {}, "The supplier’s id for the hotel", html("input", { name: "id", required: true, autofocus: true, autocomplete: "off" })),
    remark("The supplier knows hotels only by their ids, and not by name."));
  if (!form) return;
  const id = form.get("id").trim();
  sync({ hotel_ids: [id] });
  location.assign(addressWith({ hotel: id, find: null }));
}

export const fetchByID = (busy) => html("div", { class: "buttons" }, button("Fetch a hotel by its id…", askForID, { disabled: busy }));

function results({ reply, error }, busy) {
  if (!reply) return error ? html("p", { class: "error" }, sentence(error.message)) : remark("Searching…");
  if (reply.hotels.length === 0) return [remark("No stored hotel has this id, or all these words in its name and city."), fetchByID(busy)];
  return [
    remark(reply.more ? `The first ${plural(reply.hotels.length, "hotel")}. Add a word to find fewer.` : plural(reply.hotels.length, "hotel")),
    table("Matching hotels", [
      ["Name", "long", (h) => html("a", { href: addressWith({ hotel: h.hotel_id, run: null }) }, h.name || "No name")],
      ["City", "", (h) => h.city],
      ["Id", "id", (h) => hotelLink(h.hotel_id)],
    ], reply.hotels),
  ];
}

export const matchesPage = (text, { busy }) => [
  html("p", {}, html("a", { href: addressWith({ find: null }) }, "← Overview")),
  html("h2", {}, `Hotels that match “${text}”`),
  results(search(text), busy),
];
