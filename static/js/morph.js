// What a repaint must leave as the user has it.
import { isKeptMessage, isRefused, isUnsent, noteServerValue } from "./fields.js";
import "./picks.js";

const toggledByUser = new WeakSet();
document.addEventListener("click", ({ target }) => {
  const summary = target.closest("summary");
  if (summary) toggledByUser.add(summary.parentElement);
}, true);

Object.assign(Idiomorph.defaults.callbacks, {
  beforeNodeMorphed(node, fresh) {
    noteServerValue(node, fresh);
    return !isKeptMessage(node) && !node.matches?.("[data-own-region]");
  },
  beforeNodeRemoved: (node) => !isKeptMessage(node),
  beforeAttributeUpdated(name, element) {
    switch (name) {
      case "open":
        return !(element.matches("dialog") || toggledByUser.has(element));
      case "style":
        return !element.matches("[data-keeps-style]");
      case "value":
        return element.matches("[type=radio], [type=checkbox]") || !isUnsent(element);
      case "checked":
        return !isUnsent(element);
      case "aria-invalid":
      case "aria-describedby":
        return !isRefused(element);
      default:
        return true;
    }
  },
});
