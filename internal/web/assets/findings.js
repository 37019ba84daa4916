// What a run has found: its warnings, and a verification's examples.

import { html } from "./dom.js";
import { count, sentence } from "./format.js";
import { hotelLink, part, place, remark, table, value } from "./parts.js";
import { outOfStep } from "./wording.js";

// A warning begins with a column's name, which keeps its case, and names its example as "such as hotel ID".
function warning(text) {
  const [, before, id, after] = text.match(/^(.*?such as hotel )(.+?)(, .*)?$/s) ?? [];
  return html("p", { class: "why warn" }, id ? [before, hotelLink(id), after ?? ""] : sentence(text));
}

export const warnings = (texts) => texts?.length > 0 && html("div", { class: "part" }, texts.map(warning));

function difference(d) {
  if (!d.column) return html("p", {}, place(d), d.stored === null ? ": the row is missing from the database" : ": the supplier has no such row");
  return html("p", {}, place(d), ": stored ", value(d.stored), ", supplied ", value(d.supplied));
}

const meanings = { missing: "The supplier has it, and the database does not.", extra: "The database has it, and the supplier does not." };

export function findings(run) {
  if (!run.findings) return null;
  const all = outOfStep(run) + run.verify.unreachable + run.verify.not_found;
  return part("What it found",
    all > run.findings.length && remark(`These are ${count(run.findings.length)} examples; there are ${count(all - run.findings.length)} more.`),
    table("What it found", [
      ["Hotel", "id", (f) => hotelLink(f.hotel_id)],
      ["Found", "whole", (f) => f.kind.replace("_", " ")],
      ["Details", "long", (f) => f.differences?.map(difference) ?? f.error ?? meanings[f.kind] ?? f.tables?.join(", ")],
    ], run.findings));
}
