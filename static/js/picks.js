// A repaint matches a list's choices by their place, so one that comes or goes would move a pick to its neighbor.
// This puts what the user has picked, and not yet sent, back on the same values.
import { forget, markUnsent, unsentFields } from "./fields.js";

let restorers = [];

function keepChoice(select) {
  const { value } = select;
  return () => {
    if ([...select.options].some((option) => option.value === value)) select.value = value;
    else forget(select);
  };
}

function keepTicks({ form, name }) {
  const boxes = () => [...form.elements].filter((each) => each.name === name && each.type !== "hidden");
  const values = new Map(boxes().map((box) => [box, box.value]));
  const ticked = new Set(boxes().filter((box) => box.checked).map((box) => box.value));
  return () => {
    if (!boxes().some((box) => values.has(box) && values.get(box) !== box.value)) return;
    for (const box of boxes()) {
      box.checked = ticked.has(box.value);
      markUnsent(box);
    }
  };
}

document.addEventListener("htmx:beforeSwap", () => {
  const fields = unsentFields();
  const boxes = fields.filter((field) => field.form && field.matches("[type=radio], [type=checkbox]"));
  const oneOfEachList = boxes.filter((box) => box === boxes.find(({ form, name }) => form === box.form && name === box.name));
  restorers = [...fields.filter((field) => field.matches("select")).map(keepChoice), ...oneOfEachList.map(keepTicks)];
});

document.addEventListener("htmx:afterSwap", () => restorers.splice(0).forEach((restore) => restore()));
