// Leaving the page loses nothing, not even the field that the cursor is still in.
import { inTrouble } from "./banner.js";
import { unsentFields } from "./fields.js";
import { pending, queued, sendTheFirst, whenSaved } from "./outbox.js";

const committed = new WeakSet(); // fields that have fired change since they were last typed in
document.addEventListener("change", (event) => {
  if (event.isTrusted && committed.has(event.target)) event.stopPropagation(); // we fired it early
  committed.add(event.target);
}, true);
document.addEventListener("input", ({ target }) => committed.delete(target), true);

function saveTypedFields() {
  for (const field of unsentFields()) {
    if (!committed.has(field)) field.dispatchEvent(new Event("change", { bubbles: true }));
  }
}

/** Holds a link or a plain form back until the outbox is empty, so that the next page shows the changes. */
function after(event, carryOn) {
  if (event.defaultPrevented) return;
  saveTypedFields();
  if (!pending() || inTrouble()) return;
  event.preventDefault();
  whenSaved().then(carryOn);
}

window.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([target], [href^='#'])");
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) after(event, () => link.click());
});
window.addEventListener("submit", (event) => after(event, () => event.target.requestSubmit(event.submitter)));

// A phone may discard a page that it has put away, with no further event.
document.addEventListener("visibilitychange", () => document.hidden && saveTypedFields());
window.addEventListener("beforeunload", (event) => {
  saveTypedFields();
  if (queued() || (pending() && inTrouble())) event.preventDefault();
});
window.addEventListener("pagehide", () => {
  saveTypedFields();
  sendTheFirst();
});
window.addEventListener("pageshow", (event) => event.persisted && location.reload());
