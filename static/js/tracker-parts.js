// Asks only for the rows, log entries and other parts that the page does not have already.
//
// Each request keeps the markup of the parts that it lists, and its reply is made whole from that. So it does
// not matter what other replies have done to the page meanwhile.
const MOST_LISTED = 300; // a proxy limits the length of a header
const heldBy = new WeakMap();

document.addEventListener("htmx:configRequest", ({ detail: request }) => {
  // A post is sent later, by the outbox's courier.
  if (request.target.id !== "tracker" || (request.verb === "post" && request.elt.id !== "courier")) return;
  const parts = [...request.target.querySelectorAll("[data-part]")].slice(0, MOST_LISTED);
  const held = new Map(parts.map((part) => [part.dataset.part, part.outerHTML]));
  heldBy.set(request, held);
  request.headers["X-Parts-Held"] = [...held.keys()].join(" ");
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const held = heldBy.get(detail.requestConfig);
  if (held) detail.serverResponse = detail.serverResponse.replace(/<template data-held="(\w+)"><\/template>/g, (_, digest) => held.get(digest));
});

const { callbacks } = Idiomorph.defaults;
const morphs = callbacks.beforeNodeMorphed;
callbacks.beforeNodeMorphed = (node, fresh) => !(node.dataset?.part && node.dataset.part === fresh.dataset.part) && morphs(node, fresh);
