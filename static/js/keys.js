// data-key="z ctrl+z" presses a control (or focuses a field) from the keyboard; ? lists the keys.
const TEXT_ENTRY = "input:not([type=radio], [type=checkbox]), textarea, select, [contenteditable]";

const keysOf = (control) => control.dataset.key.split(" ");
const available = () =>
  [...(document.querySelector("dialog[open]") ?? document).querySelectorAll("[data-key]:not(:disabled)")];

// After a click, Enter means the page's main action; after Tab, it means the focused control.
let focusedByPointer = false;
document.addEventListener("pointerdown", () => (focusedByPointer = true), true);

function nameOf({ key, ctrlKey, metaKey, shiftKey }) {
  return ctrlKey || metaKey ? `ctrl+${shiftKey ? "shift+" : ""}${key.toLowerCase()}` : key;
}

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (key === "Tab") focusedByPointer = false;
  if (event.defaultPrevented || event.altKey || !key) return;
  if (target.matches(TEXT_ENTRY)) {
    if (key === "Escape" && !target.closest("dialog, .menu")) target.blur();
    return;
  }
  if (["Enter", " "].includes(key) && !focusedByPointer && target.matches("a, button, summary")) return;
  const control = available().find((each) => keysOf(each).includes(nameOf(event)));
  if (!control) return;
  event.preventDefault();
  if (control.matches(TEXT_ENTRY)) control.focus();
  else if (!(event.repeat && control.matches("[data-once]"))) control.click();
});

function labelOf(control) {
  const copy = control.cloneNode(true);
  copy.querySelectorAll("kbd").forEach((hint) => hint.remove());
  return control.dataset.keyLabel ?? control.getAttribute("aria-label") ?? copy.textContent.trim();
}

const element = (tag, ...children) => {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
};

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-open='#keys']")) return;
  const rows = [...document.querySelectorAll("[data-key]")].flatMap((control) => [
    element("dt", ...keysOf(control).map((key) => element("kbd", key))),
    element("dd", labelOf(control)),
  ]);
  document.querySelector("#keys dl").replaceChildren(...rows);
});
