// Shows where a number came from, on hover, focus or tap. One popover serves the page, so nothing clips it.
import { toggleOverlay } from "./overlays.js";

const popover = document.getElementById("explanation");
const MARGIN = 8;
let subject = null;

function show(element) {
  const markup = element?.querySelector(".explanation");
  subject = element?.isConnected && (markup || element.dataset.explain) ? element : null;
  toggleOverlay(popover, Boolean(subject));
  if (!subject) return;
  popover.classList.toggle("plain", !markup);
  popover.replaceChildren(...(markup ? markup.cloneNode(true).childNodes : [element.dataset.explain]));

  const anchor = element.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = popover;
  const furthest = document.documentElement.clientWidth - width - MARGIN;
  const above = anchor.top - height - MARGIN;
  popover.style.left = `${Math.max(MARGIN, Math.min(anchor.left + (anchor.width - width) / 2, furthest))}px`;
  popover.style.top = `${above > 0 ? above : anchor.bottom + MARGIN}px`;
}

for (const type of ["pointerover", "focusin", "click"]) {
  document.addEventListener(type, ({ target }) => show(target.closest("[data-explain]")));
}
document.addEventListener("focusout", ({ target }) => target === subject && show(null));
document.addEventListener("keydown", ({ key }) => key === "Escape" && show(null));
for (const type of ["htmx:afterSwap", "scroll"]) document.addEventListener(type, () => subject && show(subject), true);
