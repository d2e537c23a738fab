// The builder: asking only for the parts that changed, and keeping the player's place.
import "./site.js";
import "./builder-unsaved.js";
import "./finder.js";
import "./merging.js";
import { openTabOf } from "./builder-tabs.js";
import { unsentFields } from "./fields.js";

const sheet = () => document.getElementById("builder");

// A part with typing or a complaint in it no longer shows what its digest says, so it is asked for afresh.
function partsShown() {
  const altered = [...unsentFields(), ...sheet().querySelectorAll(".field-error")].map((node) => node.closest("[data-digest]"));
  return [...sheet().querySelectorAll("[data-digest]")].filter((part) => !altered.includes(part)).map((part) => part.dataset.digest);
}

// The outbox sends each change again from the courier, so these describe the page at the moment of sending.
document.addEventListener("htmx:configRequest", ({ detail: { headers } }) => {
  headers["X-Parts-Shown"] = partsShown().join(" ");
  headers["X-Opened"] = sheet().dataset.opened;
  headers["X-Head-Shown"] = document.getElementById("place").dataset.head;
});

const { callbacks } = Idiomorph.defaults;
const morphs = callbacks.beforeNodeMorphed;
callbacks.beforeNodeMorphed = (node, fresh) => !fresh.hasAttribute?.("data-same") && morphs(node, fresh);

function show(id) {
  const item = sheet().querySelector(`[data-item="${CSS.escape(id)}"], [data-holds~="${CSS.escape(id)}"]`) ?? document.getElementById(id);
  if (!item) return null;
  const row = item.closest(".part-row") ?? item;
  openTabOf(row);
  row.scrollIntoView({ block: "nearest" });
  row.animate({ background: ["var(--flash-wash)", "transparent"] }, 1200);
  return row;
}

// Someone who has already begun on something else keeps the cursor.
let busySinceAdding = false;
document.addEventListener("click", ({ target }) => (busySinceAdding = !target.closest("[hx-post^='add/'], [hx-post^='duplicate/']")), true);
document.addEventListener("input", () => (busySinceAdding = true), true);

let wasOpen = "";
document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.target.id === "advice") return;
  const { goTo, opened } = sheet().dataset;
  sheet().dataset.goTo = "";
  document.title = `${document.getElementById("f-hero.name").defaultValue} · WEG HERO`;
  if (goTo && !busySinceAdding) {
    const row = show(goTo);
    // On a phone the keyboard would cover what was just added.
    if (goTo === opened && !matchMedia("(pointer: coarse)").matches) row?.querySelector(".editor :is(input, select)")?.focus();
  } else if (opened !== wasOpen) {
    document.getElementById(`editor-${opened}`)?.parentElement.scrollIntoView({ block: "nearest" });
    if (!opened && document.activeElement === document.body) document.getElementById(`open-${wasOpen}`)?.focus({ preventScroll: true });
  }
  wasOpen = opened;
});

// The advice and the approval are slower than an edit, so they are asked for apart, once a run of edits has paused.
const version = () => `${sheet().dataset.revision} ${sheet().dataset.poll}`;
let advisedAt = version();
document.addEventListener("htmx:afterSwap", () => {
  if (advisedAt === version()) return;
  advisedAt = version();
  for (const id of ["adviser", "approval"]) document.getElementById(id)?.dispatchEvent(new Event("revised"));
});

document.addEventListener("click", ({ target }) => {
  const pointer = target.closest("[data-show]");
  if (pointer) show(pointer.dataset.show)?.querySelector("input, button")?.focus({ preventScroll: true });
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!target.matches(".stepper input")) return;
  // With nothing typed, the field has no undo of its own worth keeping.
  const undoes = (event.ctrlKey || event.metaKey) && key.toLowerCase() === "z" && !unsentFields().includes(target);
  const steps = { ArrowUp: target.nextElementSibling, ArrowDown: target.previousElementSibling };
  const control = undoes ? document.getElementById(event.shiftKey ? "redo-button" : "undo-button") : steps[key];
  if (!control) return;
  event.preventDefault();
  control.click();
});
