// Othello's board and discs. plain.js describes what a look holds.

import { svg } from "../dom.js";
import { _, signed } from "../words.js";
import plain, { coordinates, define, lattice, slab } from "./plain.js";

const BLACK = 1;
const SLIP = 2; // discs
const DIRECTIONS = [-1, 0, 1].flatMap((across) => [-1, 0, 1].map((down) => [across, down]));
const DOTS = [1.5, 5.5].flatMap((cx) => [1.5, 5.5].map((cy) => ({ cx, cy, r: 0.06 })));

const light = { cx: "38%", cy: "30%", r: "80%" };
define(
  ["radialGradient", "black-disc", light, { 0: "#45484d", 55: "#1e2023", 100: "#101113" }],
  ["radialGradient", "white-disc", light, { 0: "#ffffff", 60: "#f5f4ef", 100: "#dcdad1" }],
  ["radialGradient", "baize", { r: "75%" }, { 0: "#ffffff14", 60: "#fff0", 100: "#00000026" }],
);

export default {
  ...plain,
  margin: 0.92,
  colours: { "--wood": "light-dark(#2c8a5a, #277a51)", "--grid": "#0c3520", "--ink": "#ffe9a3" },
  lettering: 0.84,

  surface: (board) => [
    slab(board, board.margin, { fill: "#222725" }),
    slab(board, 0.5, { class: "wood" }),
    slab(board, 0.5, { fill: "url(#baize)" }),
    lattice(board),
    DOTS.map((dot) => svg("circle", { class: "star", ...dot })),
    coordinates(board, 0.71, { "font-size": 0.19, style: { fill: "#c9d3cd" } }),
  ],

  // A sliver of the other face shows at the rim.
  piece: ({ side }) => [
    svg("circle", { class: "shadow", cx: 0.02, cy: 0.045, r: 0.415 }),
    svg("circle", { cy: 0.012, r: 0.405, fill: side === BLACK ? "#7d827f" : "#4b4e4c" }),
    svg("circle", {
      cy: -0.008,
      r: 0.405,
      fill: `url(#${side === BLACK ? "black" : "white"}-disc)`,
    }),
  ],

  candidates: (list) =>
    list.map(({ move, score, exact }) => ({
      move,
      top: signed(score, exact || Math.abs(score) >= 10 ? 0 : 1),
      bottom: exact && _("exact"),
      strength: 1,
      loss: (list[0].score - score) / SLIP,
    })),

  flips(board, pieces, point, kind) {
    return DIRECTIONS.flatMap(([across, down]) => {
      const run = [];
      for (let [x, y] = board.place(point); ;) {
        const next = board.rows[(y += down)]?.[(x += across)];
        if (!(next in pieces) || next === point) return [];
        if (pieces[next] === kind) return run;
        run.push(next);
      }
    });
  },
};
