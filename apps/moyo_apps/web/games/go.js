// Go's board and stones. plain.js describes what a look holds.

import { svg } from "../dom.js";
import { signed } from "../words.js";
import plain, { coordinates, define, slab } from "./plain.js";

const BLACK = 1;
const CANDIDATES = 12;
const FEWEST_VISITS = 0.02; // as a share of the best move's, to be shown

const light = { cx: "36%", cy: "30%", r: "72%" };
define(
  ["radialGradient", "slate", light, { 0: "#62666b", 38: "#26282b", 100: "#0b0c0d" }],
  ["radialGradient", "shell", light, { 0: "#ffffff", 55: "#f4f2ec", 100: "#c4c1b8" }],
  ["linearGradient", "grain", { y2: "60%" }, { 0: "#ffffff26", 50: "#fff0", 100: "#5a30001c" }],
);

export default {
  ...plain,
  margin: 1.25,
  colours: { "--wood": "light-dark(#e6bf74, #c9a25e)", "--grid": "#4b3513" },
  lettering: 1,
  showsMoves: false,

  surface(board) {
    const { rows, width, height, margin } = board;
    const lines = [
      ...rows.map((_row, y) => `M0 ${y}H${width - 1}`),
      ...rows[0].map((_point, x) => `M${x} 0V${height - 1}`),
    ];
    return [
      slab(board, margin, { class: "wood" }),
      slab(board, margin, { fill: "url(#grain)" }),
      svg("path", { class: "grid", d: lines.join("") }),
      slab(board, 0, { class: "grid edge" }),
      board.landmarks.map((point) => board.at(point, { class: "star" }, svg("circle", { r: 0.1 }))),
      coordinates(board, 0.85, { "font-size": 0.34 }),
    ];
  },

  piece: ({ side }) => [
    svg("circle", { class: "shadow", cx: 0.035, cy: 0.055, r: 0.475 }),
    svg("circle", { r: 0.478, fill: side === BLACK ? "url(#slate)" : "url(#shell)" }),
  ],

  candidates(list) {
    const [best] = list;
    return list
      .slice(0, CANDIDATES)
      .filter(({ visits }) => visits >= FEWEST_VISITS * best.visits)
      .map(({ move, visits, win_rate, score }, at) => ({
        move,
        top: String(Math.round(100 * win_rate)),
        bottom: signed(score),
        strength: at ? Math.min(0.6 + 2 * (visits / (best.visits || 1)), 0.95) : 1,
        loss: best.score - score,
      }));
  },
};
