// What every page runs. docs/developers/pages.md says what a template may rely on.
import "./morph.js";
import "./outbox.js";
import "./poll.js";
import "./seat.js";
import "./leaving.js";
import "./once.js";
import "./keys.js";
import "./panels.js";
import "./steppers.js";
import "./explain.js";
import "./unread.js";

Object.assign(htmx.config, {
  allowEval: false,
  allowScriptTags: false,
  includeIndicatorStyles: false,
  historyEnabled: false,
  defaultSwapStyle: "morph",
  defaultSettleDelay: 0,
  timeout: 10_000,
  responseHandling: [
    { code: "204", swap: false },
    { code: "2..|409|422", swap: true },
    { code: "...", swap: false, error: true },
  ],
});
