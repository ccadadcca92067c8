// What is drawn on a board besides its pieces: marks, labels, heat, arrows and candidate moves.

import { svg } from "./dom.js";

const MARKS = {
  circle: "M-.24 0a.24 .24 0 1 0 .48 0a.24 .24 0 1 0-.48 0",
  square: "M-.21-.21h.42v.42h-.42z",
  triangle: "M0-.28L.25 .16H-.25z",
  cross: "M-.2-.2L.2 .2M.2-.2L-.2 .2",
};
const [SHAFT, BARB, HEAD, TAIL] = [0.075, 0.21, 0.36, 0.3]; // of an arrow, in points

export const shade = (side) => (side === 1 ? "dark" : "light");

const text = (words, size, y = 0) => svg("text", { y: y + 0.36 * size, "font-size": size }, words);

/** Beneath the pieces: where the last move went, what it took, and where one may be placed. */
export function traces(board, { last, taken = {}, legal = [], candidates = [] }) {
  const { from, to } = board.route(last);
  const square = () => svg("rect", { x: -0.5, y: -0.5, width: 1, height: 1 });
  const placings = legal.map((move) => board.route(move)).filter((route) => !route.from);
  return [
    from && [from, to].map((point) => board.at(point, { class: "trail" }, square())),
    Object.entries(taken).map(([point, kind]) =>
      board.at(
        point,
        { class: "taken" },
        svg("g", {}, board.piece(kind)),
        svg("path", { d: MARKS.cross }),
      ),
    ),
    !candidates.length &&
      placings.map(({ to }) => board.at(to, { class: "legal" }, svg("circle", { r: 0.11 }))),
  ];
}

export function notes(board, scene) {
  const { heat = {}, marks = {}, labels = {}, rings = [], candidates = [], arrows = [] } = scene;
  const sideAt = (point) => board.kinds[board.pieces[point]]?.side;
  const ink = (point) => `ink on-${sideAt(point) ? shade(sideAt(point)) : "board"}`;
  const patch = (point) =>
    !board.look.showsMoves && !sideAt(point) && svg("circle", { class: "patch", r: 0.36 });
  const marked = new Set([...Object.keys(labels), ...Object.keys(marks)]);
  const hidden = new Set([...marked, ...candidates.map(({ move }) => board.route(move).to)]);
  const last = board.route(scene.last);
  return [
    Object.entries(heat).map(
      ([point, share]) => !hidden.has(point) && heatSquare(board, point, share, sideAt(point)),
    ),
    !last.from &&
      !marked.has(last.to) &&
      board.at(
        last.to,
        {},
        svg("circle", { class: "last", r: board.look.showsMoves ? 0.09 : 0.16 }),
      ),
    candidates.toReversed().map((each) => candidate(board, each)),
    arrows
      .toReversed()
      .map(({ side, label, ...route }) =>
        arrow(board, route, { class: `arrow ${shade(side)}` }, label && String(label)),
      ),
    Object.entries(marks).map(
      ([point, mark]) =>
        !(point in labels) &&
        board.at(point, { class: ink(point) }, patch(point), svg("path", { d: MARKS[mark] })),
    ),
    Object.entries(labels).map(([point, words]) =>
      board.at(
        point,
        { class: `${ink(point)} label` },
        patch(point),
        point in marks && svg("circle", { class: "both", r: 0.43 }),
        text(words.slice(0, 4), (words.length > 2 ? 0.38 : 0.5) * board.look.lettering),
      ),
    ),
    rings.map((point) => board.at(point, { class: "ring" }, svg("circle", { r: 0.52 }))),
  ];
}

/** A square for the side that it favours, except on that side's own pieces. */
function heatSquare(board, point, share, occupier) {
  const side = share > 0 ? 1 : 2;
  const size = 0.52 * Math.sqrt(Math.min(Math.abs(share), 1));
  const square = svg("rect", { x: -size / 2, y: -size / 2, width: size, height: size, rx: 0.05 });
  return occupier !== side && board.at(point, { class: `heat ${shade(side)}` }, square);
}

/** A bubble with its figures, or for a piece that moves, an arrow with the first of them. */
function candidate(board, { move, rank, strength, top, bottom }) {
  const route = board.route(move);
  const attributes = { class: `candidate ${rank}`, opacity: strength };
  if (route.from) return arrow(board, route, attributes, top);
  const { lettering } = board.look;
  return board.at(
    route.to,
    attributes,
    svg("circle", { r: 0.47 * lettering }),
    text(top, (top.length > 3 ? 0.3 : 0.36) * lettering, bottom ? -0.12 * lettering : 0),
    bottom && text(bottom, (/\d/.test(bottom) ? 0.27 : 0.21) * lettering, 0.2 * lettering),
  );
}

/** Its label sits just behind the head. */
function arrow(board, { from, to }, attributes, label) {
  const [[x, y], [toX, toY]] = [board.place(from), board.place(to)];
  const [length, angle] = [Math.hypot(toX - x, toY - y), Math.atan2(toY - y, toX - x)];
  const [tip, neck] = [length + TAIL, length + TAIL - HEAD];
  const d = `M${TAIL} ${-SHAFT}H${neck}V${-BARB}L${tip} 0L${neck} ${BARB}V${SHAFT}H${TAIL}z`;
  const behind = neck - 0.22;
  const badge = `translate(${behind * Math.cos(angle)} ${behind * Math.sin(angle)})`;
  return board.at(
    from,
    attributes,
    svg("path", { d, transform: `rotate(${(angle * 180) / Math.PI})` }),
    label &&
      svg(
        "g",
        { transform: badge },
        svg("circle", { r: 0.22 }),
        text(label, label.length > 2 ? 0.18 : 0.25),
      ),
  );
}
