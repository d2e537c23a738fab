// Dragging a row to another place in the order.
let dragged = null;

function mark(row, edge) {
  for (const each of document.querySelectorAll("[data-drop]")) delete each.dataset.drop;
  if (row) row.dataset.drop = edge;
}

function dropAt({ target, clientY }) {
  const row = dragged && target.closest?.("#order .place");
  if (!row) return {};
  const { top, height } = row.getBoundingClientRect();
  return { row, edge: clientY < top + height / 2 ? "before" : "after" };
}

document.addEventListener("dragstart", (event) => {
  dragged = event.target.closest?.("#order .place")?.dataset.who;
  if (!dragged) return;
  event.dataTransfer.effectAllowed = "move";
  // WebKit drops a drag that carries nothing. A type of our own is not taken for text or a link.
  event.dataTransfer.setData("application/x-weghero-row", dragged);
});

document.addEventListener("dragover", (event) => {
  const { row, edge } = dropAt(event);
  if (row) event.preventDefault();
  mark(row, edge);
});

document.addEventListener("drop", (event) => {
  const { row, edge } = dropAt(event);
  if (!row) return;
  event.preventDefault();
  const aheadOf = (edge === "before" ? row : row.nextElementSibling)?.dataset.who ?? "";
  if (row.dataset.who === dragged || aheadOf === dragged) return;
  const region = document.getElementById("tracker");
  const values = { do: "place", who: dragged, ahead_of: aheadOf };
  htmx.ajax("post", region.dataset.command, { source: row, target: region, values });
});

document.addEventListener("dragend", () => {
  dragged = null;
  mark(null);
});
