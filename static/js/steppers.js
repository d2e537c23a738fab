// Arriving in a stepper's field selects its number, so that typing replaces it.
const FIELD = ".stepper input";
let entered = null; // the field that the last press gave the focus to

document.addEventListener("focusin", ({ target }) => target.matches(FIELD) && target.select());

// WebKit places the caret after the focus has moved, which undoes that selection.
document.addEventListener("pointerdown", ({ target }) => (entered = target === document.activeElement ? null : target));
document.addEventListener("click", ({ target }) => target === entered && target.matches(FIELD) && target.select());
