// A control marked data-once, and any plain form's button, ignores a double click and a held key.
const DOUBLE_CLICK_MS = 400;
const GUARDED = "[data-once], form[method=post]:not([hx-post]) button";
let last = { at: -Infinity };

document.addEventListener("click", (event) => {
  const control = event.target.closest(GUARDED);
  if (!control || control.form?.matches(":invalid")) return;
  // By the second click, a reply may have put another control under the pointer.
  const samePlace = event.detail > 0 && Math.hypot(event.clientX - last.x, event.clientY - last.y) < 5;
  const same = control === last.control || (control.id && control.id === last.control?.id) || samePlace;
  if (event.detail > 1 || (same && event.timeStamp - last.at < DOUBLE_CLICK_MS)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    last = { control, at: event.timeStamp, x: event.clientX, y: event.clientY };
  }
}, true);

document.addEventListener("keydown", (event) => {
  const { repeat, key, target } = event;
  const submits = target.matches("input") && target.form?.querySelector(GUARDED);
  if (repeat && key === "Enter" && (target.closest(GUARDED) || submits)) event.preventDefault();
}, true);
