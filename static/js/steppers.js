// Arriving in a stepper's field selects its number, so that typing replaces it.
const FIELD = ".stepper input";

document.addEventListener("focusin", ({ target }) => target.matches(FIELD) && target.select());

// Left to itself, WebKit would put the caret where the press was, and so undo that selection.
document.addEventListener("mousedown", (event) => {
  const { target } = event;
  if (!target.matches(FIELD) || target === document.activeElement) return;
  event.preventDefault();
  target.focus();
});
