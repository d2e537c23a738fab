// The tracker's pointing and focus. Every rule and every number comes from the server.
import "./merging.js";
import { aimAt, changed } from "./tracker-aim.js";
import "./tracker-dialog.js";
import "./tracker-drag.js";
import "./tracker-parts.js";
import "./tracker-plan.js";
import "./typed-dice.js";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];

/** Ticks all of these boxes, or clears them if all were ticked. */
function tickAll(boxes, ids) {
  const these = boxes.filter((box) => ids.includes(box.value));
  const ticked = !these.every((box) => box.checked);
  these.filter((box) => box.checked !== ticked).forEach((box) => box.click());
}

function stepTarget(step) {
  const select = document.querySelector("select[data-target]");
  const choices = select ? [...select.options] : all("input[data-target]");
  const at = select ? select.selectedIndex : choices.indexOf(document.activeElement);
  const around = choices.map((_, n) => choices.at((at + step * (n + 1)) % choices.length));
  const next = around.find((choice) => !("down" in choice.dataset)) ?? around[0];
  if (select && next) aimAt(next.value);
  else next?.focus();
}

document.addEventListener("click", ({ target }) => {
  const aim = target.closest("[data-aim]");
  const count = target.closest("[data-count]");
  const row = target.closest("#order [data-who]");
  const side = target.closest("[data-tick]");
  if (aim) stepTarget(Number(aim.dataset.aim));
  else if (side) tickAll(all("[name=targets]", side.form), side.dataset.tick.split(" "));
  else if (count) {
    const field = count.parentElement.querySelector("input");
    field.value = Math.max(0, Number(field.value) + Number(count.dataset.count)) || "";
    changed(field);
  } else if (target.closest("[data-choose]")) {
    target.closest("[data-choose]").previousElementSibling.click();
    document.activeElement.blur();
  } else if (row && !target.closest("button")) {
    const members = all(".member:not(.down)", row).map((member) => member.dataset.who);
    const boxes = all("input[data-target]");
    if (boxes.length && members.length) tickAll(boxes, members);
    else aimAt(members[0] ?? row.dataset.who);
  }
});

// A list picked from with the pointer gives the keys back to the page.
let byPointer = false;
document.addEventListener("pointerdown", () => (byPointer = true), true);
document.addEventListener("change", ({ target }) => byPointer && target.matches("#plan select") && target.blur());

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  byPointer = false;
  const menu = target.closest("[data-arrows]");
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  if (menu && (step || key === "Enter")) {
    const items = all(".menu-item", menu);
    event.preventDefault();
    if (step) items.at((items.indexOf(target) + step) % items.length).focus();
    else target.click();
  } else if (key === "Enter" && target.closest("form.menu-panel")) {
    // Enter belongs to the open menu, and not to the attack behind it.
    event.preventDefault();
    if (!event.repeat) target.closest("form").querySelector("[type=submit]")?.click();
  }
}, true);

/** Scrolls the order or the list of targets, and never the page. */
function keepInView(row) {
  const list = row?.closest("#order, #aim > .cluster");
  if (!list) return;
  const [inner, outer] = [row, list].map((each) => each.getBoundingClientRect());
  const margin = Math.min(inner.height, 48);
  list.scrollTop += Math.min(0, inner.top - outer.top - margin) + Math.max(0, inner.bottom - outer.bottom + margin);
}

let last = {};
function follow() {
  const [actor, aimed] = ["#order [aria-current]", "#order .aimed"].map((each) => document.querySelector(each));
  const wanted = document.querySelector("[data-wants-dice] .pool input");
  const error = document.querySelector("#panel .field-error");
  const now = { turn: document.querySelector("[name=turn]")?.value, aimed: aimed?.dataset.who, wanted: wanted?.id, acting: Boolean(document.getElementById("go")), error: error?.textContent, targets: document.querySelector("input[data-target]")?.id };
  if (now.targets !== last.targets) keepInView(document.querySelector("input[data-target]:checked")?.parentElement);
  // The pinned buttons may lie over it.
  if (now.error !== last.error) error?.scrollIntoView({ block: "nearest" });
  if (now.turn !== last.turn) keepInView(actor);
  else if (now.aimed !== last.aimed) keepInView(aimed);
  // Only for whoever has just acted: what a poll brings must not take the cursor, or their place in the log.
  if (document.documentElement.hasAttribute("data-saving")) {
    if (now.wanted !== last.wanted) wanted?.focus();
    document.getElementById("log")?.scrollTo(0, 0);
    // On a phone the big button is far below the place where its result shows, and may lie over a roll that is wanted.
    if (last.acting && now.turn !== last.turn && document.getElementById("phone")) {
      if (wanted) wanted.scrollIntoView({ block: "center" });
      else scrollTo(0, 0);
    }
  }
  last = now;
}
document.addEventListener("htmx:afterSwap", follow);
follow();

// A fight that is closed to this visitor must not look live. The polls go on, in case it opens again.
document.addEventListener("htmx:afterRequest", ({ detail: { requestConfig, xhr } }) => {
  const closed = [403, 404].includes(xhr.status);
  if (requestConfig.elt.id !== "tracker" || !(closed || [200, 204].includes(xhr.status))) return;
  if (closed) document.getElementById("dialog")?.close();
  document.getElementById("tracker").hidden = closed;
  document.getElementById("closed").hidden = !closed;
});

// A fight with no board never fetches the board's scripts.
const loadBoard = () => document.getElementById("play-tools") && import("./board-play.js");
document.addEventListener("htmx:afterSwap", loadBoard);
loadBoard();
