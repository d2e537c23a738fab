// Keeps tokens and names off each other on the screen. A token that is nudged has a line to where it stands.
const RADIUS = 17; // of a token as the server draws it
const SMALLEST = 0.65; // of that, on a phone
const USUAL = 0.8;
const LINE = 13; // a name's height
const RING = 27; // the outer edge of a token's widest ring
const BADGE = { left: 11, top: 21, half: 8 }; // where board.css puts a token's height
const MOST_TRIES = 600; // at a spot within the frame, which a great crowd may have filled
const LETTER = 6.4; // about as wide as one of its letters

const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const within = (box, frame) => box.left >= frame.left && box.right <= frame.right && box.top >= frame.top && box.bottom <= frame.bottom;
const around = (x, y, width, height) => ({ left: x - width / 2, right: x + width / 2, top: y - height / 2, bottom: y + height / 2 });
const has = (token, ...states) => states.some((state) => token.classList.contains(`is-${state}`));
// Who keeps their true spot. Being targeted does not count, or a token would jump from under the click.
const rank = (token) => (has(token, "carried", "riding") ? 3 : has(token, "up") ? 0 : has(token, "down") ? 2 : 1);

/** The nearest spot, on a spiral, that is in `room` and leaves each placed token showing. */
function freeSpot(x, y, radius, placed, room) {
  for (let step = 0; ; step += 1) {
    const [out, turn] = [Math.sqrt(step) * radius * 0.5, step * 2.4];
    const spot = { x: x + out * Math.cos(turn), y: y + out * Math.sin(turn), radius };
    if (step < MOST_TRIES) {
      spot.x = Math.max(room.left, Math.min(room.right, spot.x));
      spot.y = Math.max(room.top, Math.min(room.bottom, spot.y));
    }
    if (placed.every((other) => Math.hypot(other.x - spot.x, other.y - spot.y) >= 0.95 * (radius + other.radius))) return spot;
  }
}

/** Where a token's center can be with all of it in the frame. It allows for a ring, so that gaining one moves nothing. */
function roomFor(size, badge, frame) {
  const edge = RING * size;
  const [right, top] = badge ? [BADGE.left * size + badge.width.baseVal.value, BADGE.top * size + BADGE.half] : [edge, edge];
  return { left: frame.left + edge, right: frame.right - Math.max(edge, right), top: frame.top + Math.max(edge, top), bottom: frame.bottom - edge };
}

function placeTokens(svg, scale, size, frame) {
  const placed = [];
  for (const token of [...svg.querySelectorAll(".token")].sort((a, b) => rank(a) - rank(b))) {
    const [x, y] = token.dataset.at.split(",").map((metres) => metres * scale);
    const own = size * (has(token, "carried", "riding") ? 0.7 : token.matches(".bystanders") ? 0.85 : 1);
    const label = svg.getElementById(`label-${token.dataset.token}`);
    const spot = freeSpot(x, y, RADIUS * own, placed, roomFor(own, label.querySelector(".height rect"), frame));
    const [right, down] = [spot.x - x, spot.y - y];
    for (const part of [token, label]) part.querySelector(".piece").style.cssText = `--size: ${own}; transform: translate(${right}px, ${down}px)`;
    token.querySelector(".tether").setAttribute("d", right || down ? `M0 0L${right} ${down}` : "");
    placed.push({ ...spot, token, label, reach: (has(token, "up", "caught") ? 25 : 19) * own });
  }
  return placed;
}

/** A name goes below, above or beside its token. With no room it waits for a closer zoom. */
function placeNames(placed, taken, frame) {
  const matters = ({ token }) => has(token, "up", "caught");
  for (const { label, x, y, reach } of [...placed].sort((a, b) => matters(b) - matters(a))) {
    const name = label.querySelector(".token-name");
    const width = name.textContent.length * LETTER;
    const [down, across] = [reach + LINE / 2 + 1, reach + width / 2 + 2];
    const boxAt = ([right, below]) => around(x + right, y + below, width, LINE);
    const spots = [[0, down], [0, -down], [across, 0], [-across, 0]].filter((each) => within(boxAt(each), frame));
    const spot = spots.find((each) => !taken.some((box) => overlap(box, boxAt(each)))) ?? (has(label, "up") ? spots[0] : null);
    if (spot) taken.push(boxAt(spot));
    const [right, below] = spot ?? [0, down];
    name.setAttribute("transform", `translate(${right - (Math.sign(right) * width) / 2} ${below + 4})`);
    name.style.textAnchor = right > 0 ? "start" : right < 0 ? "end" : "";
    name.classList.toggle("crowded", !spot);
  }
}

/** A distance goes above or below the middle of its line, clear of tokens and their heights. */
function placeLengths(svg, scale, taken) {
  return [...svg.querySelectorAll(".length > text")].map((text) => {
    const { e: east, f: south } = text.closest("g[transform]").transform.baseVal.getItem(0).matrix;
    const boxAt = (below) => around(east * scale, south * scale + below, text.textContent.length * LETTER + 6, LINE);
    const below = [-1, 1, -2, 2, -3, 3].map((lines) => lines * LINE).find((each) => !taken.some((box) => overlap(box, boxAt(each)))) ?? -LINE;
    text.setAttribute("y", below + 4);
    return boxAt(below);
  });
}

/** A place's name, and then its words, as far as they fit in it and cover nothing. */
function placeTitles(svg, scale, lengths, tokens) {
  const taken = [...lengths];
  for (const holder of svg.querySelectorAll("[data-room]")) {
    const [east, south, width, depth] = holder.dataset.room.split(",").map((metres) => metres * scale);
    const centered = holder.firstChild.firstChild.matches(".centered");
    const [inset, top] = centered ? [0, -8] : [8, 19];
    let [x, y] = [inset, top];
    let named = true;
    holder.querySelectorAll("text").forEach((text, place) => {
      const length = text.textContent.length * (place ? 5.5 : 7);
      if (place && (centered || x + length > width - 8)) [x, y] = [inset, y + LINE];
      const box = around(east + (centered ? 0 : x + length / 2), south + y - 5, length, LINE - 2);
      const fits = place ? length < width + 10 && y < (centered ? depth / 2 + LINE : depth) : length < width + 60;
      const shown = named && fits && ![...taken, ...(place ? tokens : [])].some((other) => overlap(other, box));
      text.setAttribute("transform", `translate(${x} ${y})`);
      text.classList.toggle("crowded", !shown);
      if (shown) taken.push(box);
      else if (!place) named = false;
      x += length + 8;
    });
  }
  return taken;
}

/** `reaches` is how far the picture reaches from the ground's top left corner, in the screen's pixels. */
export function spreadOut(svg, pixelsToAMetre, reaches) {
  // A TV sets --magnify, and all of this is in its larger pixels.
  const magnify = Number(getComputedStyle(svg).getPropertyValue("--magnify"));
  const scale = pixelsToAMetre / magnify;
  const frame = Object.fromEntries(Object.entries(reaches).map(([side, pixels]) => [side, pixels / magnify]));
  const wide = svg.viewBox.baseVal.width * scale;
  const size = Math.max(wide < 420 ? SMALLEST : USUAL, scale / RADIUS); // 2 m across, once that is large enough to see
  svg.style.setProperty("--size", size);
  const placed = placeTokens(svg, scale, size, frame);
  const taken = placed.flatMap(({ label, x, y, radius, reach }) => [
    around(x, y, 1.7 * reach, 1.7 * reach),
    ...(label.querySelector(".height") ? [around(x + radius + 18, y - radius - 4, 46, 16)] : []),
  ]);
  const lengths = placeLengths(svg, scale, taken);
  placeNames(placed, [...taken, ...placeTitles(svg, scale, lengths, taken)], frame);
}
