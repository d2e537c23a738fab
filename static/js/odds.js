// The address bar keeps up with the question, so that it can be shared or reloaded.
document.addEventListener("htmx:afterSettle", () => {
  const address = document.getElementById("address");
  if (address) history.replaceState(null, "", location.pathname + new URL(address.value).search);
});
