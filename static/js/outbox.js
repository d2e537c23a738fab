// Every htmx POST waits its turn here, and is sent until the server answers it.
//
// htmx's own queue reads a request's values when its turn comes, and drops it if its control has been
// repainted away meanwhile. So each one is copied at the click and sent from an element that never goes.
import { reason, showFailure, showTrouble, unreachable } from "./banner.js";
import { answered, carriedBy, keepRefused } from "./fields.js";

const SLOW_MS = 2000;
const RETRY_MS = [300, 700, 1500, 2000];
const TRIES_AFTER_A_CRASH = 3;

const courier = document.getElementById("courier");
const waiting = [];
let drained = Promise.resolve();
let posted = 0;

export const pending = () => waiting.length > 0;
export const whenSaved = () => drained;
export const postCount = () => posted;

// crypto.randomUUID is missing over plain HTTP on a LAN.
const newId = () => Array.from(crypto.getRandomValues(new Uint8Array(16)), (n) => n.toString(16).padStart(2, "0")).join("");
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const headersFor = (change) => ({
  ...change.headers,
  "X-CSRFToken": document.cookie.match(/(?:^|; )weghero_csrf=([^;]*)/)?.[1] ?? "",
});

document.addEventListener("htmx:beforeRequest", (event) => {
  const { elt, verb, path, formData, headers, target } = event.detail.requestConfig;
  if (verb !== "post" || elt === courier) return;
  event.preventDefault();
  formData.delete("csrfmiddlewaretoken"); // the cookie is fresher, after signing in again in another tab
  posted += 1;
  waiting.push({
    path,
    target,
    values: formData,
    headers: { ...headers, "X-Request-Id": newId() },
    swap: elt.closest("[hx-swap]")?.getAttribute("hx-swap"),
    fields: carriedBy(elt, formData),
    dialog: elt.closest("[data-close-on-save]"),
  });
  showFailure("");
  if (waiting.length === 1) drained = drain();
});

async function drain() {
  document.documentElement.toggleAttribute("data-saving", true);
  while (pending()) {
    await deliver(waiting[0]);
    waiting.shift();
  }
  document.documentElement.toggleAttribute("data-saving", false);
}

async function deliver(change) {
  for (let tries = 0, crashes = 0; ; tries += 1) {
    const slow = setTimeout(showTrouble, SLOW_MS, "Still saving. Keep this page open.");
    const xhr = await send(change);
    clearTimeout(slow);
    if (!unreachable(xhr) && !(xhr.status === 500 && ++crashes < TRIES_AFTER_A_CRASH)) return finish(change, xhr);
    showTrouble(`${reason(xhr) || "No connection."} Your changes are kept on this page, and will be saved when it is back.`);
    await pause(RETRY_MS[tries] ?? RETRY_MS.at(-1));
  }
}

function finish(change, xhr) {
  showTrouble("");
  if (xhr.status === 422) keepRefused(change.fields);
  else if (xhr.status < 300) change.dialog?.matches("dialog") ? change.dialog.close() : change.dialog?.removeAttribute("open");
  else if (xhr.status !== 409) showFailure(`That change was not saved. ${reason(xhr) || "Reload the page and try again."}`);
}

function send(change) {
  const target = change.target.isConnected ? change.target : document.getElementById(change.target.id);
  const hasFile = [...change.values.values()].some((value) => value instanceof File);
  const headers = headersFor(change);
  if (hasFile) delete headers["Content-Type"];
  courier.setAttribute("hx-encoding", hasFile ? "multipart/form-data" : "");
  courier.setAttribute("hx-request", hasFile ? '{"timeout": 120000}' : "{}");
  return new Promise((resolve) => {
    // loadend follows every outcome, and comes after htmx has painted the reply.
    courier.addEventListener("htmx:beforeSend", ({ detail }) => {
      detail.xhr.addEventListener("loadend", () => resolve(detail.xhr));
    }, { once: true });
    htmx
      .ajax("post", change.path, { source: courier, target: target ?? courier, swap: target ? change.swap : "none", values: change.values, headers })
      .catch(() => {});
  });
}

courier.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
  if (xhr.status < 300 || [409, 422].includes(xhr.status)) answered(waiting[0].fields, xhr.status < 300);
});

/** As the page goes: hand what is left to the browser. A change already under way is known by its id. */
export function sendTheRest() {
  for (const change of waiting) {
    const { "Content-Type": _, ...headers } = headersFor(change);
    fetch(change.path, { method: "POST", body: change.values, headers, keepalive: true }).catch(() => {});
  }
}
