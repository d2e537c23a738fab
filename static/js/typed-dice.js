// Warns of a typed total that is outside what the server says its dice can make.
const TYPING_MS = 500; // so that the 1 of 17 is not warned of
let typing;

function isOutside(warning) {
  const { least, most = Infinity } = warning.dataset;
  const typed = warning.previousElementSibling.value.trim();
  return typed !== "" && (Number(typed) < Number(least) || Number(typed) > Number(most));
}

document.addEventListener("input", ({ target }) => {
  const warning = target.nextElementSibling;
  if (!warning?.matches(".impossible")) return;
  clearTimeout(typing);
  warning.hidden = true;
  typing = setTimeout(() => {
    showWarnings();
    if (target === document.activeElement) warning.scrollIntoView({ block: "nearest" });
  }, TYPING_MS);
});

function showWarnings() {
  for (const warning of document.querySelectorAll(".impossible")) warning.hidden = !isOutside(warning);
}
document.addEventListener("htmx:afterSwap", showWarnings);
