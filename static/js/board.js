// The view of a board: panning, zooming, and what the pointer is for. The server draws everything on it.
import "../vendor/panzoom-4.6.2.min.js";
import { spreadOut } from "./board-spacing.js";

const CLOSEST = 48; // pixels to a metre
const LONGEST_BAR = 150; // pixels
const byId = (id) => document.getElementById(id);

let svg = null; // the one that `panzoom` holds
let panzoom = null;
let shape = ""; // its viewBox
let current = "play";
let claimed = false;

/** "play", "measure" or "edit". A button with data-board-mode sets it, and "board:mode" tells of it. */
export const mode = () => current;

export function setMode(wanted) {
  current = wanted;
  document.dispatchEvent(new Event("board:mode"));
  refresh();
}

/** Whole metres east and south under the pointer, kept on the board unless `anywhere`. */
export function metresAt({ clientX, clientY }, { anywhere = false } = {}) {
  const ground = byId("board-ground").getBoundingClientRect();
  const { width, height } = svg.viewBox.baseVal;
  const along = (share, side) => Math.round((anywhere ? share : Math.max(0, Math.min(1, share))) * side) + 0;
  return { east: along((clientX - ground.left) / ground.width, width), south: along((clientY - ground.top) / ground.height, height) };
}

/** Keeps a press from panning the board or scrolling the page. Call it as the pointerdown is captured. */
export function claimPointer() {
  claimed = true;
}

const pixelsToAMetre = () => byId("board-ground").getBoundingClientRect().width / svg.viewBox.baseVal.width;

/** Names and tokens keep their size on the screen, so each zoom and repaint lays them out again. */
function refresh() {
  if (!svg?.isConnected) return;
  byId("board").dataset.mode = current;
  for (const button of document.querySelectorAll("[data-board-mode]")) button.setAttribute("aria-pressed", button.dataset.boardMode === current);
  const scale = pixelsToAMetre();
  if (!scale) return;
  const [ground, whole] = [byId("board-ground"), svg].map((each) => each.getBoundingClientRect());
  const reaches = { left: whole.left - ground.left, right: whole.right - ground.left, top: whole.top - ground.top, bottom: whole.bottom - ground.top };
  const view = svg.parentElement;
  view.style.setProperty("--px", 1 / scale);
  const bars = [...view.querySelectorAll("[data-metres]")];
  const bar = bars.findLast((each) => each.dataset.metres * scale <= LONGEST_BAR);
  for (const each of bars) each.hidden = each !== bar;
  spreadOut(svg, scale, reaches);
  document.dispatchEvent(new Event("board:drawn"));
}

const resizes = new ResizeObserver(refresh);

function attach() {
  if (byId("board-svg") !== svg) {
    resizes.disconnect();
    svg = byId("board-svg");
    if (!svg) return;
    panzoom = Panzoom(svg, { noBind: true, contain: "outside", minScale: 1, cursor: "", touchAction: "pan-y", handleStartEvent() {} });
    svg.addEventListener("panzoomzoom", refresh);
    svg.addEventListener("panzoomreset", refresh);
    svg.parentElement.addEventListener("wheel", zoomByWheel, { passive: false });
    svg.parentElement.addEventListener("touchmove", holdThePage, { passive: false });
    svg.addEventListener("dragstart", (event) => event.preventDefault());
    resizes.observe(svg.parentElement);
  } else if (svg && svg.getAttribute("viewBox") !== shape) panzoom.reset({ animate: false });
  shape = svg?.getAttribute("viewBox");
  refresh();
}
document.addEventListener("htmx:afterSwap", attach);
attach();

const isZoomed = () => panzoom.getScale() > 1.01;
const limitZoom = () => panzoom.setOptions({ maxScale: Math.max(2, (CLOSEST * panzoom.getScale()) / pixelsToAMetre()) });

// The whole board has nowhere to pan to, so there a wheel or one finger still scrolls the page.
function zoomByWheel(event) {
  limitZoom();
  if (isZoomed() || event.deltaY < 0) panzoom.zoomWithWheel(event, { step: 0.5 });
}

function holdThePage(event) {
  if (event.cancelable && (claimed || isZoomed() || event.touches.length > 1)) event.preventDefault();
}

document.addEventListener("pointerdown", (event) => {
  if (claimed || event.button || !event.target.closest("#board-view")) return;
  limitZoom();
  // The library's pinch adds to the scale, so this keeps it in proportion.
  panzoom.setOptions({ step: panzoom.getScale() * 0.7 });
  panzoom.handleDown(event);
});
document.addEventListener("pointermove", (event) => svg?.isConnected && panzoom.handleMove(event));
for (const type of ["pointerup", "pointercancel"]) {
  document.addEventListener(type, (event) => {
    claimed = false;
    panzoom?.handleUp(event);
  });
}

document.addEventListener("click", ({ target }) => {
  const { boardMode, zoom } = target.closest("[data-board-mode], [data-zoom]")?.dataset ?? {};
  if (boardMode) setMode(boardMode === current ? "play" : boardMode);
  if (!zoom) return;
  limitZoom();
  if (zoom === "fit") panzoom.reset({ animate: false });
  else panzoom[zoom === "in" ? "zoomIn" : "zoomOut"]({ animate: false, step: 0.45 });
});
