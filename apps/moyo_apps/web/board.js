// A board for any game. It knows no rules: it shows a position's view, and turns clicks, drags and
// keys into one of the moves that the view lists as legal.
//
//   const board = (await boardFor(description)).listen();
//   board.onMove = (move) => ...
//   board.show(view);               // with `legal: []` when it is not this person's turn
//
// docs/protocols/workbench.md describes the description and the view. How a game looks comes from
// games/NAME.js; games/plain.js is the look of a game that has none, and describes what a look holds.

import { put, svg } from "./dom.js";
import { Hand } from "./hand.js";
import { notes, traces } from "./notes.js";

const LONGEST_LINE = 16; // moves
const MOST_ARROWS = 6;
const MOTION = { duration: 220, easing: "ease-out" };
const TURNING = { duration: 140, easing: "ease-in-out" }; // for each half of a flip
const RIPPLE_MILLISECONDS = 45; // from one flipped piece to the next
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

export async function boardFor(description, options) {
  const look = (await import(`./games/${description.look}.js`)).default;
  return new Board(look, description, options);
}

export class Board {
  #places = new Map();
  #routes = new Map();
  #layers = Object.fromEntries(
    ["traces", "pieces", "notes", "pointer"].map((name) => [name, svg("g")]),
  );
  #last = null;
  #hand = null;
  pieces = {}; // as shown
  scene = { pieces: {} };
  /** Set these to hear of a legal move, of any other click, and of the point under the pointer. */
  onMove = () => {};
  onPoint = () => {};
  onHover = () => {};

  constructor(look, { rows, landmarks, special, kinds }, { small = false } = {}) {
    const [width, height, margin] = [rows[0].length, rows.length, small ? 0.7 : look.margin];
    Object.assign(this, { look, rows, landmarks, special, kinds, small, width, height, margin });
    rows.forEach((row, y) => row.forEach((point, x) => this.#places.set(point, [x, y])));
    const viewBox = [-margin, -margin, width - 1 + 2 * margin, height - 1 + 2 * margin];
    this.element = svg(
      "svg",
      { class: "board", viewBox: viewBox.join(" ") },
      look.surface(this),
      Object.values(this.#layers),
    );
    const style = { ...look.colours, "--shape": viewBox[2] / viewBox[3] };
    Object.entries(style).forEach((pair) => this.element.style.setProperty(...pair));
  }

  /** Take the mouse and touch, and the keyboard while it has the focus. */
  listen() {
    this.#hand = new Hand(this, this.#layers.pointer);
    return this;
  }

  /**
   * A scene is a position's view, or only its `pieces`, with any of: faded, heat, marks, labels,
   * rings, candidates, a `line` of moves, and a `ghost`, the kind of piece to show under the pointer.
   */
  show(scene) {
    Object.entries(scene.routes ?? {}).forEach((pair) => this.#routes.set(...pair));
    const shown = { ...scene, ...this.#playedOut(scene) };
    const isNewMove = scene.last && scene.last !== this.#last && !lessMotion.matches;
    this.#showPieces(shown, isNewMove ? this.route(scene.last) : {});
    if (scene.last !== null) this.#last = scene.last;
    this.scene = scene;
    put(this.#layers.traces, this.look.showsMoves && traces(this, shown));
    put(this.#layers.notes, notes(this, shown));
    this.#hand?.show();
  }

  /** The view as it will look after a move, near enough to show until the server answers. */
  foresee(view, move) {
    const pieces = this.#after(view.pieces, move, view.to_move);
    return { ...view, pieces, last: move, legal: [], taken: {} };
  }

  /** The points that a move goes `from` and `to`. A placing has no `from`, and a pass has neither. */
  route(move) {
    const isPoint = (word) => this.#places.has(word);
    const points = this.#routes.get(move) ?? move?.split(/\W+/).filter(isPoint) ?? [];
    return { from: points.at(-2), to: points.at(-1) };
  }

  place(point) {
    return this.#places.get(point);
  }

  /** A group of SVG elements whose origin is this point. */
  at(point, attributes, ...children) {
    const place = this.place(point);
    return place && svg("g", { transform: `translate(${place})`, ...attributes }, children);
  }

  piece(kind) {
    return this.look.piece(this.kinds[kind]);
  }

  /** The piece that stands for a side. */
  usualKind(side) {
    const kinds = Object.keys(this.kinds).filter((kind) => this.kinds[kind].side === side);
    return Number(kinds.find((kind) => !this.kinds[kind].role) ?? kinds[0]);
  }

  /** A piece as a small picture, to go beside words. */
  token(kind) {
    const attributes = { class: "token", viewBox: "-.55 -.55 1.1 1.1", "aria-hidden": "true" };
    return svg("svg", attributes, this.piece(kind));
  }

  #after(pieces, move, side) {
    const { from, to } = this.route(move);
    if (!to) return pieces;
    const { [from]: moved = this.usualKind(side), ...others } = pieces;
    const changed = [to, ...this.look.flips(this, pieces, to, moved)];
    return { ...others, ...Object.fromEntries(changed.map((point) => [point, moved])) };
  }

  /**
   * In a line, pieces that are placed appear with their numbers, and those that move get arrows.
   * One that `givesWay` is shown only if it is all arrows, which hide nothing.
   */
  #playedOut({ pieces, line }) {
    if (!line?.moves.length) return null;
    const [labels, arrows] = [{}, []];
    let ahead = pieces;
    line.moves.slice(0, LONGEST_LINE).forEach((move, index) => {
      const { from, to } = this.route(move);
      // A side that moves twice running is known by its piece.
      const side = this.kinds[ahead[from]]?.side ?? (index % 2 ? 3 - line.side : line.side);
      if (!to || to in labels) return;
      ahead = this.#after(ahead, move, side);
      if (from) arrows.push({ from, to, side, top: line.moves.length > 1 && String(index + 1) });
      else labels[to] = String(index + 1);
    });
    if (arrows.length) return { arrows: arrows.slice(0, MOST_ARROWS), candidates: [] };
    if (line.givesWay) return null;
    return { pieces: ahead, labels, candidates: [], legal: [], last: null, taken: {} };
  }

  /** Only those that changed are touched, so that the browser repaints little. */
  #showPieces({ pieces, faded }, { from, to }) {
    const [before, isFaded] = [this.pieces, new Set(faded)];
    for (const shown of [...this.#layers.pieces.children]) {
      const { point } = shown.dataset;
      if (pieces[point] === before[point]) shown.classList.toggle("faded", isFaded.has(point));
      else shown.remove();
    }
    const isOneMove = to && !(to in before) && (!from || from in before);
    for (const [point, kind] of Object.entries(pieces)) {
      if (kind === before[point]) continue;
      const attributes = {
        class: isFaded.has(point) ? "piece faded" : "piece",
        "data-point": point,
      };
      const face = svg("g", {}, this.piece(kind));
      this.#layers.pieces.append(this.at(point, attributes, face));
      if (isOneMove && point in before) this.#flip(face, before[point], this.#offset(to, point));
      else if (isOneMove && from && point === to && !this.#hand?.hasDropped(to)) {
        const [across, down] = this.#offset(to, from);
        face.animate({ translate: [`${across}px ${down}px`, "0 0"] }, MOTION);
      }
    }
    this.pieces = pieces;
  }

  #flip(face, oldKind, offset) {
    const delay = RIPPLE_MILLISECONDS * Math.max(...offset.map(Math.abs));
    const back = svg("g", {}, this.piece(oldKind));
    face.after(back);
    const hiding = back.animate({ scale: ["1", "0 1"] }, { ...TURNING, delay, fill: "forwards" });
    hiding.onfinish = () => back.remove();
    const later = { ...TURNING, delay: delay + TURNING.duration, fill: "backwards" };
    face.animate({ scale: ["0 1", "1"] }, later);
  }

  #offset(from, to) {
    return this.place(to).map((coordinate, axis) => coordinate - this.place(from)[axis]);
  }
}
