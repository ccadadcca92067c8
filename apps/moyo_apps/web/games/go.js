// Go's board and stones. board.js describes the interface.

import { svg } from "../dom.js";

const BLACK = 1;
const PASS = "pass";

function gradient(tag, id, attributes, stops) {
  const made = Object.entries(stops).map(([at, colour]) =>
    svg("stop", { offset: `${at}%`, "stop-color": colour }),
  );
  return svg(tag, { id, ...attributes }, made);
}

const light = { cx: "36%", cy: "30%", r: "72%" };
document.body.append(
  svg(
    "svg",
    { class: "definitions", "aria-hidden": "true" },
    gradient("radialGradient", "slate", light, { 0: "#62666b", 38: "#26282b", 100: "#0b0c0d" }),
    gradient("radialGradient", "shell", light, { 0: "#ffffff", 55: "#f4f2ec", 100: "#c4c1b8" }),
    gradient(
      "linearGradient",
      "grain",
      { x2: "100%", y2: "60%" },
      { 0: "#ffffff26", 50: "#fff0", 100: "#5a30001c" },
    ),
  ),
);

function coordinates({ rows, width, height }) {
  const label = (x, y, words) => svg("text", { x, y: y + 0.12 }, words);
  const gap = 0.85;
  return svg(
    "g",
    { class: "coordinates" },
    rows[0].map((point, x) => [-gap, height - 1 + gap].map((y) => label(x, y, point[0]))),
    rows.map(([point], y) => [-gap, width - 1 + gap].map((x) => label(x, y, point.slice(1)))),
  );
}

export default {
  margin: 1.25,
  pass: PASS,
  palette: [1, 2],
  sizes: ["19", "13", "9"],
  handicaps: [0, 2, 3, 4, 5, 6, 7, 8, 9],

  surface(board) {
    const { rows, width, height, margin } = board;
    const wood = {
      x: -margin,
      y: -margin,
      width: width - 1 + 2 * margin,
      height: height - 1 + 2 * margin,
    };
    const lines = [
      ...rows.map((_row, y) => `M0 ${y}H${width - 1}`),
      ...rows[0].map((_point, x) => `M${x} 0V${height - 1}`),
    ];
    return [
      svg("rect", { class: "wood", ...wood }),
      svg("rect", { fill: "url(#grain)", ...wood }),
      svg("path", { class: "grid", d: lines.join("") }),
      svg("rect", { class: "grid edge", width: width - 1, height: height - 1 }),
      board.landmarks.map((point) =>
        svg("circle", { class: "star", r: 0.1, transform: `translate(${board.place(point)})` }),
      ),
      !board.small && coordinates(board),
    ];
  },

  piece: (kind) => [
    svg("circle", { class: "shadow", cx: 0.035, cy: 0.055, r: 0.475 }),
    svg("circle", { r: 0.478, fill: kind === BLACK ? "url(#slate)" : "url(#shell)" }),
  ],
  shade: (kind) => (kind === BLACK ? "dark" : "light"),
  pick: (point, state) => (point in state.pieces ? null : { move: point }),
  landing: (move) => (move === PASS || move === "resign" ? null : move),
  foresee: (pieces, move, side) => (move === PASS ? pieces : { ...pieces, [move]: side }),
};
