// The form that seats an evening: table sizes that the rules allow, and a count of who is ticked.

import { part, patch } from "../dom.js";
import { fieldsOf } from "../form-fields.js";
import { offerSizes } from "./table-sizes.js";

const form = /** @type {HTMLFormElement} */ (part(".roll").closest("form"));
const rules = form.querySelector("select");

function update() {
  // One table for a family that fits it, or else tables of four.
  const heads = fieldsOf(form).playing.length;
  offerSizes(heads < 8 ? [heads, 4] : [4]);
  const { playing, size } = fieldsOf(form);
  const most = Number(part(".roll").dataset.most);
  patch(part("#head-count"), `${playing.length} playing${playing.length > most ? `: ${most} at most` : ""}`);
  for (const id of rules ? ["#same-cards", "#method"] : []) part(id).hidden = playing.length <= size;
}

form.addEventListener("change", update);

form.addEventListener("click", ({ target }) => {
  const ticks = target instanceof HTMLElement && target.dataset.ticks;
  if (!ticks) return;
  for (const box of part(".roll").querySelectorAll("input")) box.checked = ticks === "all";
  update();
});
update();
