// What is drawn on a board besides its pieces: marks, labels, heat, arrows and candidate moves.

import { svg } from "./dom.js";

const MARKS = {
  circle: "M-.24 0a.24 .24 0 1 0 .48 0a.24 .24 0 1 0-.48 0",
  square: "M-.21-.21h.42v.42h-.42z",
  triangle: "M0-.28L.25 .16H-.25z",
  cross: "M-.2-.2L.2 .2M.2-.2L-.2 .2",
};
const [SHAFT, BARB, HEAD, TAIL, BADGE] = [0.065, 0.19, 0.34, 0.3, 0.2]; // of an arrow, in points
const LANES = [0, 0.3, -0.3]; // how far to the side arrows run, where they would cover each other
const OWNED = 0.5; // the heat of a counted point, which sets the size of its square

/** What a count adds to a scene. */
export function countedScene({ dead, owners }) {
  const shares = Object.entries(owners).map(([at, side]) => [at, side === 1 ? OWNED : -OWNED]);
  return { faded: dead, heat: Object.fromEntries(shares) };
}

export const shade = (side) => (side === 1 ? "dark" : "light");

const text = (words, size, y = 0) => svg("text", { y: y + 0.36 * size, "font-size": size }, words);

/** Beneath the pieces: where the last move went, what it took, and where one may be placed. */
export function traces(board, { last, taken = {}, legal = [], labels = {}, marks = {} }) {
  const { from, to } = board.route(last);
  const square = () => svg("rect", { x: -0.5, y: -0.5, width: 1, height: 1 });
  const isBare = ({ from, to }) => !from && !(to in labels) && !(to in marks);
  const placings = legal.map((move) => board.route(move)).filter(isBare);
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
    placings.map(({ to }) => board.at(to, { class: "legal" }, svg("circle", { r: 0.11 }))),
  ];
}

export function notes(board, scene) {
  const { heat = {}, marks = {}, labels = {}, rings = [], candidates = [], arrows = [] } = scene;
  const sideAt = (point) => board.kinds[board.pieces[point]]?.side;
  const ink = (point) => `ink on-${sideAt(point) ? shade(sideAt(point)) : "board"}`;
  const patch = (point) =>
    (!board.look.showsMoves || point in board.special) &&
    !sideAt(point) &&
    svg("circle", { class: "patch", r: 0.36 });
  const marked = new Set([...Object.keys(labels), ...Object.keys(marks)]);
  const routed = candidates.map(({ move, rank, strength, ...figures }) => ({
    ...figures,
    ...board.route(move),
    attributes: { class: `candidate ${rank}`, opacity: strength },
  }));
  const ofSide = (each) => ({ ...each, attributes: { class: `arrow ${shade(each.side)}` } });
  const hidden = new Set([...marked, ...routed.map(({ to }) => to)]);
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
    routed.map((each) => !each.from && bubble(board, each)),
    inLanes(board, [...arrows.map(ofSide), ...routed.filter(({ from }) => from)])
      .reverse()
      .map((each) => arrow(board, each)),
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
    rings.map((point) =>
      board.at(point, { class: "ring" }, svg("circle", { r: 0.52 * board.look.lettering })),
    ),
  ];
}

/** A square for the side that it favours, except on that side's own pieces. */
function heatSquare(board, point, share, occupier) {
  const side = share > 0 ? 1 : 2;
  const size = 0.52 * Math.sqrt(Math.min(Math.abs(share), 1));
  const square = svg("rect", { x: -size / 2, y: -size / 2, width: size, height: size, rx: 0.05 });
  return occupier !== side && board.at(point, { class: `heat ${shade(side)}` }, square);
}

function bubble(board, { to, attributes, top, bottom }) {
  const { lettering, showsMoves } = board.look;
  // Among discs that fill their squares, a round one would pass for a piece.
  const tile = svg("rect", { x: -0.44, y: -0.44, width: 0.88, height: 0.88, rx: 0.1 });
  return board.at(
    to,
    attributes,
    showsMoves ? tile : svg("circle", { r: 0.47 }),
    text(top, 0.36 * lettering, bottom ? -0.12 * lettering : 0),
    bottom && text(bottom, (/\d/.test(bottom) ? 0.27 : 0.21) * lettering, 0.2 * lettering),
  );
}

/** Each arrow gets the first `lane` that no earlier one takes along the same stretch. */
function inLanes(board, arrows) {
  const placed = [];
  for (const each of arrows) {
    const ends = [board.place(each.from), board.place(each.to)];
    const along = ends[0][0] === ends[1][0] ? 1 : 0;
    const [low, high] = ends.map((end) => end[along]).sort((one, other) => one - other);
    const road = `${along} ${ends[0][1 - along]}`;
    const rivals = placed.filter((old) => old.road === road && old.low <= high && low <= old.high);
    const lane = LANES.find((free) => rivals.every((old) => old.lane !== free)) ?? 0;
    placed.push({ ...each, road, low, high, lane, shift: along ? [lane, 0] : [0, lane] });
  }
  return placed;
}

/** Its figure sits just behind the head. */
function arrow(board, { from, to, attributes, top, shift }) {
  const [[x, y], [toX, toY]] = [board.place(from), board.place(to)];
  const [length, angle] = [Math.hypot(toX - x, toY - y), Math.atan2(toY - y, toX - x)];
  const [tip, neck] = [length + TAIL, length + TAIL - HEAD];
  const d = `M${TAIL} ${-SHAFT}H${neck}V${-BARB}L${tip} 0L${neck} ${BARB}V${SHAFT}H${TAIL}z`;
  const behind = [Math.cos(angle), Math.sin(angle)].map((share) => share * (neck - BADGE));
  const badge = top && [svg("circle", { r: BADGE }), text(top, top.length > 2 ? 0.18 : 0.24)];
  return svg(
    "g",
    { ...attributes, transform: `translate(${x + shift[0]} ${y + shift[1]})` },
    svg("path", { d, transform: `rotate(${(angle * 180) / Math.PI})` }),
    svg("g", { transform: `translate(${behind})` }, badge),
  );
}
