// The GM's one dialog. Each request names the open one, and each reply draws it afresh.
import "./cast-filter.js";
import { onOpenOrClose } from "./opening.js";

let wanted = "";
let focused = false;

const dialog = () => document.getElementById("dialog");

function fetchDialog() {
  const region = document.getElementById("tracker");
  htmx.ajax("get", region.dataset.poll, { source: dialog(), target: region }).catch(() => {});
}

function open(name) {
  wanted = name;
  focused = false;
  // At once, so that keys typed before it fills do not act on the fight.
  if (!dialog().open) dialog().showModal();
  fetchDialog();
}

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-dialog]");
  if (!opener) return;
  const about = "aboutTarget" in opener.dataset && document.querySelector("#order .aimed");
  const member = opener.closest(".place")?.querySelector(".member.aimed, .member.up");
  const { dialog: name } = opener.dataset;
  open(member ? `who:${member.dataset.who}` : about ? `${name}:${about.dataset.who}` : name);
});

// An example fills in the fields that it names, as if they had been typed.
document.addEventListener("click", ({ target }) => {
  const example = target.closest("[data-fill]");
  for (const [name, value] of Object.entries(JSON.parse(example?.dataset.fill ?? "{}"))) {
    const field = example.form.elements[name];
    if (!field) continue;
    field.value = value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
});

document.addEventListener("dblclick", ({ target }) => {
  const row = target.closest("#order [data-who], [data-token]");
  if (row && dialog() && !target.closest("button")) open(`who:${row.dataset.who ?? row.dataset.token}`);
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (wanted && detail.elt.id !== "courier") detail.parameters.dialog = wanted;
});

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  const shown = dialog();
  if (!shown || detail.target.id !== "tracker") return;
  if (!wanted) shown.replaceChildren();
  else if (shown.dataset.for !== wanted) fetchDialog();
  else if (!shown.firstElementChild) close();
  else if (!focused) {
    focused = true;
    const first = shown.querySelector(":is(.ruling, .adding) [data-autofocus]") ?? shown.querySelector(".ruling .field :is(input, select)");
    // On a phone, a focused field would cover half of the dialog with its keyboard.
    (matchMedia("(pointer: fine)").matches && first ? first : shown.querySelector("[data-close]")).focus();
    document.activeElement.select?.();
  }
});

function close() {
  wanted = "";
  dialog().close();
  dialog().replaceChildren();
  // Focus would go back to the opener, and Enter would open the dialog again.
  document.activeElement.blur();
}
onOpenOrClose((changed) => changed === dialog() && !changed.open && close());
// On Escape the browser would give the focus back after that has run.
document.addEventListener("cancel", ({ target }) => target === dialog() && close(), true);

document.addEventListener("htmx:configRequest", ({ detail: { elt, parameters, triggeringEvent } }) => {
  if (elt.matches("form[hx-trigger=change]")) parameters.changed = triggeringEvent.target.name;
});

// These save on each change, and Enter has just made one.
document.addEventListener("submit", (event) => event.target.matches("[hx-trigger=change]") && event.preventDefault(), true);
