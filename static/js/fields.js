// Which fields hold something that the server has not accepted yet. A repaint leaves those alone.
const unsent = new Map(); // field -> the last value that the server gave it
const refused = new Map(); // field -> the element that says why

const state = (field) => `${field.checked} ${field.value}`;
const sameGroup = (a, b) => a.type === "radio" && a.name === b.name && a.form === b.form;
const messageOf = (field) =>
  (field.getAttribute("aria-describedby") ?? "")
    .split(" ")
    .map((id) => document.getElementById(id))
    .find((node) => node?.matches(".field-error"));

export const unsentFields = () => [...unsent.keys()];
export const isRefused = (field) => refused.has(field);
export const isKeptMessage = (node) => refused.size > 0 && [...refused.values()].includes(node);
export const isUnsent = (field) => unsent.has(field) || [...unsent.keys()].some((other) => sameGroup(other, field));

export function noteServerValue(field, fresh) {
  if (unsent.has(field) && fresh.getAttribute("aria-invalid") !== "true") unsent.set(field, fresh.defaultValue);
}

/** The unsent fields that a request from `source` carries or overrules, as they stand now. */
export function carriedBy(source, values) {
  const group = source.closest("form, .stepper");
  const savesItself = (field) => field.hasAttribute("hx-post");
  const included = (field) => !savesItself(field) && values.getAll(field.name).includes(field.value);
  const carried = (field) => source.contains(field) || group?.contains(field) || included(field);
  return new Map([...unsent.keys()].filter(carried).map((field) => [field, state(field)]));
}

/** Before a reply is painted: it may overwrite what it accepted, unless the user has typed on since. */
export function answered(carried, accepted) {
  for (const [field, sent] of carried) {
    refused.delete(field);
    if (accepted && state(field) === sent) unsent.delete(field);
  }
}

/** After a 422 is painted: a bad value and its message stay until the user deals with them. */
export function keepRefused(carried) {
  for (const field of carried.keys()) {
    if (field.getAttribute("aria-invalid") === "true") refused.set(field, messageOf(field));
  }
}

export function forget(field) {
  refused.get(field)?.replaceChildren();
  refused.delete(field);
  unsent.delete(field);
}

export const markUnsent = (field) => unsent.has(field) || unsent.set(field, field.defaultValue);
document.addEventListener("input", ({ target }) => markUnsent(target), true);

// Typing a field back to what it was fires no change, so no reply would ever hand it back to the server.
document.addEventListener("focusout", ({ target }) => {
  const typed = target.matches("input:not([type=radio], [type=checkbox]), textarea");
  if (typed && !refused.has(target) && unsent.get(target) === target.value) unsent.delete(target);
});

// A data-overrules control fills fields in, so its reply wins over whatever was typed in its form.
document.addEventListener("click", ({ target }) => {
  const form = target.closest("[data-overrules]")?.closest("form");
  for (const field of unsent.keys()) if (form?.contains(field)) forget(field);
});

document.addEventListener("keydown", ({ key, target }) => {
  if (key !== "Escape" || !refused.has(target) || !target.matches("input")) return;
  target.value = unsent.get(target);
  target.removeAttribute("aria-invalid");
  forget(target);
}, true);

document.addEventListener("htmx:afterSwap", () => {
  for (const field of unsent.keys()) if (!field.isConnected) forget(field);
});
