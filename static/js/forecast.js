// Asks for one batch after another. It keeps clear of the outbox, so that a link never waits for a forecast.
const run = document.getElementById("run");
const BUSY_MS = 700;
const NO_ANSWER = "The server did not answer. Choose Go on to try again.";

function inquire(section) {
  const panel = section.querySelector("[data-panel]");
  const trouble = section.querySelector("[data-trouble]");
  let asking = new AbortController();
  let thug = "";
  let sealed = "";

  async function nextPanel(signal) {
    const body = new URLSearchParams([...new FormData(run), ["thug", thug], ["sealed", sealed]]);
    // As from htmx, so that a refusal comes as one sentence and not as a page.
    const reply = await fetch(run.action, { method: "POST", body, signal, headers: { "HX-Request": "true" } });
    if (reply.headers.has("HX-Redirect")) location.reload();
    const text = await reply.text();
    if (reply.ok) return text;
    throw new Error(NO_ANSWER, { cause: reply.headers.get("Content-Type")?.startsWith("text/plain") && text });
  }

  function stop() {
    asking.abort();
    section.toggleAttribute("data-stopped", true);
  }

  async function go() {
    asking.abort();
    const { signal } = (asking = new AbortController());
    section.toggleAttribute("data-stopped", false);
    trouble.hidden = true;
    try {
      for (;;) {
        Idiomorph.morph(panel, await nextPanel(signal), { morphStyle: "innerHTML" });
        const more = panel.querySelector("[data-more]");
        if (!more) return;
        sealed = more.dataset.sealed;
        if ("busy" in more.dataset) await new Promise((resolve) => setTimeout(resolve, BUSY_MS));
      }
    } catch (error) {
      if (signal.aborted) return;
      stop();
      trouble.textContent = error.cause || NO_ANSWER;
      trouble.hidden = false;
    }
  }

  section.addEventListener("click", ({ target }) => {
    const picked = target.closest("[data-thug]");
    if (picked) {
      for (const button of section.querySelectorAll("[data-thug]")) button.setAttribute("aria-pressed", button === picked);
      [thug, sealed] = [picked.dataset.thug, ""];
      go();
    } else if (target.closest("[data-pause]")) {
      if ("stopped" in section.dataset) go();
      else stop();
    }
  });
  if ("atOnce" in section.dataset) go();
}

document.querySelectorAll("[data-inquiry]").forEach(inquire);
