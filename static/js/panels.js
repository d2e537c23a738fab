// Dialogs, menus and the copy button.
import { onOpenOrClose } from "./opening.js";

function closeMenus(keep) {
  for (const menu of document.querySelectorAll("details.menu[open]")) if (!keep(menu)) menu.open = false;
}

function copy(button) {
  document.querySelector(button.dataset.copy).select();
  // navigator.clipboard is missing over plain HTTP on a LAN.
  if (document.execCommand("copy")) button.textContent = "Copied";
}

document.addEventListener("click", ({ target }) => {
  const chosen = target.closest(".menu-item");
  closeMenus((menu) => menu.contains(target) && !chosen);
  target.closest("[data-close]")?.closest("dialog").close();
  const opener = target.closest("[data-open]");
  if (opener) document.querySelector(opener.dataset.open).showModal();
  const copier = target.closest("[data-copy]");
  if (copier) copy(copier);
});

document.addEventListener("keydown", ({ key, target }) => {
  if (key !== "Escape") return;
  target.closest("details.menu[open]")?.querySelector("summary").focus();
  closeMenus(() => false);
});

// Keep an opened menu inside the window, and start in its field if it asks.
onOpenOrClose((menu) => {
  if (!menu.matches("details.menu[open]")) return;
  const panel = menu.querySelector(".menu-panel");
  const { left, right } = panel.getBoundingClientRect();
  const shift = Math.max(0, 8 - left) + Math.min(0, document.documentElement.clientWidth - 8 - right);
  if (shift) panel.animate({ translate: `${shift}px` }, { fill: "forwards", composite: "add" });
  panel.querySelector("[data-autofocus]")?.focus();
});
