// Tafl's board and pieces. plain.js describes what a look holds.

import { svg } from "../dom.js";
import plain, { coordinates, define, lattice, slab, square } from "./plain.js";

const ATTACKERS = 1;
const GOLD = "#c8922a";

const EMBLEMS = {
  king: "M-.22 .12L-.26-.15L-.12-.03L0-.23L.12-.03L.26-.15L.22 .12zM-.22 .16h.44v.06h-.44z",
  commander: "M0-.25L.06-.08H.24L.1 .03L.15 .21L0 .1L-.15 .21L-.1 .03L-.24-.08H-.06z",
  knight: "M-.13 .22Q-.13 .07 .01-.02L-.15 .04L-.22-.03L-.06-.17L-.04-.26L.03-.19Q.22-.14 .18 .22z",
  mercenary: "M0-.23a.23 .23 0 1 0 .001 0zM0-.18v.36a.18 .18 0 0 0 0-.36z",
  guard: "M0-.23L.19-.16V0Q.19 .16 0 .25Q-.19 .16-.19 0V-.16z",
};
const LOOPS =
  "M-.14-.14h-.1a.1 .1 0 1 1 .1-.1V.24a.1 .1 0 1 1-.1-.1H.24a.1 .1 0 1 1-.1 .1V-.24a.1 .1 0 1 1 .1 .1z";
const RAMPART = "M-.36 .36V-.36h.144v.12h.144v-.12h.144v.12h.144v-.12h.144V.36z";
// By kind of square: its colour, its ornament and that ornament's colour.
const SQUARES = {
  corner: ["#8c3b2a", LOOPS, "#f0cf8d"],
  throne: ["#8c3b2a", "M0-.44L.44 0L0 .44L-.44 0zM-.31-.31h.62v.62h-.62z", "#f0cf8d"],
  "attacker-fortress": ["#97805f", RAMPART, "#54422c"],
  "defender-fortress": ["#f3e6c4", RAMPART, "#b59a62"],
  exit: ["#cf9d68"],
};

const light = { cx: "36%", cy: "28%", r: "80%" };
define(
  ["radialGradient", "jet", light, { 0: "#5d5552", 45: "#2d2725", 100: "#14100f" }],
  ["radialGradient", "ivory", light, { 0: "#fffefa", 55: "#f6efdc", 100: "#d3c7a8" }],
  ["linearGradient", "oak", { y2: "70%" }, { 0: "#ffffff22", 50: "#fff0", 100: "#5a30001f" }],
);

const line = (colour, width) => ({
  fill: "none",
  stroke: colour,
  "stroke-width": width,
  "stroke-linejoin": "round",
});

function special(board, [point, kind]) {
  const [fill, d, colour] = SQUARES[kind];
  return board.at(point, {}, square({ fill }), d && svg("path", { d, ...line(colour, 0.035) }));
}

export default {
  ...plain,
  margin: 0.98,
  colours: { "--wood": "light-dark(#dfc08c, #c7a873)", "--grid": "#6b4c26" },

  surface: (board) => [
    slab(board, board.margin, { fill: "#4a3120" }),
    slab(board, 0.5, { class: "wood" }),
    Object.entries(board.special).map((entry) => special(board, entry)),
    slab(board, board.margin, { fill: "url(#oak)" }),
    lattice(board),
    coordinates(board, 0.74, { "font-size": 0.13 + board.width / 100, style: { fill: "#e9d5b0" } }),
  ],

  piece({ side, role }) {
    const [isKing, isDark] = [role === "king", side === ATTACKERS];
    const r = isKing ? 0.43 : 0.375;
    const rim = { stroke: isDark ? "#0c0908" : "#8a7650", "stroke-width": 0.018 };
    const emblem = isKing ? GOLD : isDark ? "#ead6a8" : "#5b4526";
    return [
      svg("circle", { class: "shadow", cx: 0.025, cy: 0.05, r: r + 0.01 }),
      svg("circle", { r, fill: isDark ? "url(#jet)" : "url(#ivory)", ...rim }),
      isKing && svg("circle", { r: r - 0.045, ...line(GOLD, 0.05) }),
      role
        ? svg("path", { d: EMBLEMS[role], fill: emblem, "fill-rule": "evenodd" })
        : svg("circle", { r: 0.24, ...line(isDark ? "#ffffff1f" : "#8a765038", 0.025) }),
    ];
  },
};
