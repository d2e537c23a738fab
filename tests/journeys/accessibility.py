"""What axe-core finds seriously wrong with a page, light or dark."""

from urllib.parse import urlsplit

from axe_playwright_python.base import AXE_SCRIPT

# Folds and menus are opened, since axe skips what cannot be seen. Only colors differ in the dark.
SCAN = """async () => {
  loadAxe();
  const root = document.documentElement;
  const isSerious = ({ impact }) => ["serious", "critical"].includes(impact);
  const lesser = axe._audit.rules.filter((rule) => rule.impact && !isSerious(rule));
  const rules = Object.fromEntries(lesser.map(({ id }) => [id, { enabled: false }]));
  const quick = { rules, resultTypes: ["violations"], selectors: false, preload: false, iframes: false };
  const serious = async (options, part = document) =>
    (await axe.run(part, { ...quick, ...options })).violations
    .filter(isSerious)
    .flatMap((rule) => rule.nodes.slice(0, 3).map((node) =>
      `${root.dataset.theme} ${rule.id} ${node.html.slice(0, 150)} ${node.any[0]?.message ?? ""}`));
  const settle = () => document.getAnimations().forEach((each) => each.cancel());
  for (const fold of document.querySelectorAll("details:not(.menu)")) fold.open = true;
  settle();
  const light = await serious({});
  root.dataset.theme = "dark";
  settle();
  const dark = await serious({ runOnly: ["color-contrast", "link-in-text-block"] });
  const menus = [];
  const front = document.querySelector("dialog[open]") ?? document.querySelector("main") ?? root;
  for (const menu of front.querySelectorAll("details.menu")) {
    menu.open = true;
    menus.push(...(await serious({}, menu)));
    menu.open = false;
  }
  return [...light, ...dark, ...menus];
}"""

# axe reads the same few colors thousands of times on a page, and reading one is slow.
READ_COLORS_ONCE = """
  const { prototype } = axe.commons.color.Color;
  const [{ parseString }, colors] = [prototype, new Map()];
  prototype.parseString = function (text) {
    if (colors.has(text)) return Object.assign(this, colors.get(text));
    const { r, g, b, alpha } = parseString.call(this, text);
    colors.set(text, { r, g, b, alpha });
    return this;
  };"""


def bring_axe(page):
    """To each page that it opens from now on. This way, Chromium compiles it only once."""
    page.add_init_script(f"window.loadAxe = () => {{ {AXE_SCRIPT}\n; {{ {READ_COLORS_ONCE} }} }}")


def scan(page):
    return [f"{urlsplit(page.url).path} {finding}" for finding in page.evaluate(SCAN)]
