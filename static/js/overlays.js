/** Shows or hides something that floats over the page. Where there are popovers, it is above a dialog too. */
export function toggleOverlay(element, shown) {
  element.hidden = !shown;
  element.togglePopover?.(shown);
}
