// The address bar keeps up with the search, so that Back, a reload or a shared link finds it again.
document.addEventListener("htmx:afterSwap", ({ detail }) => {
  history.replaceState(null, "", detail.xhr.responseURL);
});
