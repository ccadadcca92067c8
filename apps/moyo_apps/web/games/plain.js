// The look of a game that has none of its own, from which the other looks start. A look holds:
//
//   margin          the width of the border, in points
//   colours         CSS variables for the board: --wood, --grid, and --ink for marks on it
//   lettering       the size of labels, where 1 fills a point
//   showsMoves      whether to mark the legal moves, and what the last move took
//   surface(board)  SVG for the empty board; points are at whole coordinates
//   piece(kind)     SVG for one piece, centred on the origin; a kind has a side, a role and a title
//   flips(board, pieces, point, kind)   the points whose pieces turn over when this one lands
//   candidates(list)   those of a search to show, each with `top` and `bottom` figures, a `strength`
//                   up to 1, and its `loss` against the best: 1 is a slip and 3 a mistake

import { svg } from "../dom.js";

const CANDIDATES = 4;
const SLIP = 0.04; // of win rate

/** Gradients that a look's shapes can name as `url(#id)`. `stops` are colours by percentage. */
export function define(...gradients) {
  const made = gradients.map(([tag, id, attributes, stops]) =>
    svg(
      tag,
      { id, ...attributes },
      Object.entries(stops).map(([at, colour]) =>
        svg("stop", { offset: `${at}%`, "stop-color": colour }),
      ),
    ),
  );
  document.body.append(svg("svg", { class: "definitions", "aria-hidden": "true" }, made));
}

/** A rectangle that reaches so far beyond the outermost points. */
export function slab({ width, height }, reach, attributes) {
  const size = { width: width - 1 + 2 * reach, height: height - 1 + 2 * reach };
  return svg("rect", { x: -reach, y: -reach, ...size, ...attributes });
}

/** The lines between squares. */
export function lattice({ rows, width, height }) {
  const lines = [
    ...rows.slice(1).map((_row, y) => `M-.5 ${y + 0.5}h${width}`),
    ...rows[0].slice(1).map((_point, x) => `M${x + 0.5} -.5v${height}`),
  ];
  return svg("path", { class: "grid", d: lines.join("") });
}

/** Letters above and below, and numbers at the sides, so far from the outermost points. */
export function coordinates({ rows, width, height, small }, gap, attributes) {
  const label = (x, y, words) => svg("text", { x, y, dy: "0.35em" }, words);
  const [letter, number] = [/\D+/, /\d+/].map((part) => (point) => point.match(part)?.[0]);
  return (
    !small &&
    svg(
      "g",
      { class: "coordinates", ...attributes },
      rows[0].map((point, x) => [-gap, height - 1 + gap].map((y) => label(x, y, letter(point)))),
      rows.map(([point], y) => [-gap, width - 1 + gap].map((x) => label(x, y, number(point)))),
    )
  );
}

export const square = (attributes) =>
  svg("rect", { x: -0.5, y: -0.5, width: 1, height: 1, ...attributes });

export default {
  margin: 1,
  colours: { "--wood": "#dcd3c0", "--grid": "#5c5446" },
  lettering: 0.85,
  showsMoves: true,

  surface: (board) => [
    slab(board, board.margin, { class: "wood" }),
    Object.keys(board.special).map((point) => board.at(point, {}, square({ fill: "#0002" }))),
    lattice(board),
    slab(board, 0.5, { class: "grid edge" }),
    coordinates(board, 0.75, { "font-size": 0.24 }),
  ],

  piece: ({ side, role, title }) => [
    svg("circle", {
      r: 0.39,
      fill: side === 1 ? "#26282b" : "#fbfaf6",
      stroke: "#77736a",
      "stroke-width": 0.025,
    }),
    role &&
      svg(
        "text",
        {
          dy: "0.35em",
          "font-size": 0.4,
          "text-anchor": "middle",
          fill: side === 1 ? "#fff" : "#222",
        },
        title[0].toUpperCase(),
      ),
  ],

  flips: () => [],

  candidates: (list) =>
    list.slice(0, CANDIDATES).map(({ move, win_rate }, at) => ({
      move,
      top: String(Math.round(100 * win_rate)),
      strength: at ? 0.8 : 1,
      loss: (list[0].win_rate - win_rate) / SLIP,
    })),
};
