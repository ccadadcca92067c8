// A player's clock, counted down in the page between the server's words.

import { html, put } from "./dom.js";

const HURRY_SECONDS = 10;

/** The seconds shown, and the periods or stones left, after `used` seconds of this move. */
function reading({ main, period, length, remaining, overtime }, used) {
  if (main > used || !overtime) return [main - used, ""];
  if (overtime === "canadian") return [main + period - used, `/${remaining}`];
  const begun = Math.max(Math.floor((used - main - period) / length) + 1, 0);
  const lost = Math.min(begun, remaining - 1);
  return [main + period + lost * length - used, `×${remaining - lost}`];
}

/** `used` is the time spent on this move, or null if the clock is stopped. */
export function showClock(element, clock, used) {
  const [left, count] = reading(clock, used ?? 0);
  const seconds = Math.max(Math.ceil(left), 0);
  const face = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  if (element.textContent !== face + count) put(element, face, count && html("small", {}, count));
  element.classList.toggle("hurry", used !== null && seconds <= HURRY_SECONDS);
}
