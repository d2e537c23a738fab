// A field marked data-merges posts, as NAME-was, the text that its typing began from. The server can then
// tell this user's changes from someone else's, and keep both.
import { isUnsent } from "./fields.js";

const MOST_DRAFTS = 3;
const began = new WeakMap(); // field -> that text, then the drafts posted since, which may or may not be saved

document.addEventListener("beforeinput", ({ target }) => {
  if (target.matches("[data-merges]") && !isUnsent(target)) began.set(target, [target.value]);
}, true);

document.addEventListener("htmx:configRequest", ({ detail: { elt, verb, formData } }) => {
  if (verb !== "post") return;
  for (const field of elt.matches("[data-merges]") ? [elt] : elt.querySelectorAll("[data-merges]")) {
    const [first, ...drafts] = (isUnsent(field) && began.get(field)) || [field.defaultValue];
    for (const text of [first, ...drafts]) formData.append(`${field.name}-was`, text);
    began.set(field, [first, ...[...drafts, field.value].slice(-MOST_DRAFTS)]);
  }
});
