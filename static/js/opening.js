/**
 * Calls back with each dialog or menu as it opens or closes.
 *
 * The browser's own `toggle` and `close` events wait behind any keys already typed, which would then go to the wrong control.
 */
export function onOpenOrClose(callback) {
  const observer = new MutationObserver((changes) => new Set(changes.map(({ target }) => target)).forEach(callback));
  observer.observe(document, { subtree: true, attributeFilter: ["open"] });
}
