// Refreshes take turns, so that a slow old reply cannot cover a new one.

import { byId, show } from "./dom.js";
import { sentence } from "./format.js";

let load;
let turn = Promise.resolve();
let listsWanted = true; // until a refresh has brought them, so that a search typed while offline is not lost

export const refreshWith = (loader) => (load = loader);

function showTrouble(error) {
  byId("offline").hidden = !error;
  show(byId("offline"), error && `${sentence(error.message)} What you see may be out of date; the page keeps trying.`);
  document.body.classList.toggle("outdated", Boolean(error));
}

async function takeTurn() {
  const withLists = listsWanted;
  listsWanted = false;
  try {
    await load(withLists);
    showTrouble(null);
  } catch (error) {
    listsWanted = true;
    showTrouble(error);
  }
}

export const refresh = () => (turn = turn.then(takeTurn));

export function refreshAll() {
  listsWanted = true;
  return refresh();
}
