// A board for any game. How it looks and what a click means come from games/NAME.js, whose
// default export has:
//
//   margin                   the width of the border, in points
//   surface(board)           SVG for the empty board; points are at whole coordinates
//   piece(kind)              SVG for one piece, centred on the origin
//   shade(kind)              "dark" or "light", so that marks on a piece can be read
//   pick(point, state, held) what a click means: { move }, { hold } to pick a piece up, or null
//   landing(move)            the point on which a move is shown, if it has one
//   foresee(pieces, move, side)  the pieces as shown until the server answers, or for a line
//   pass, palette, sizes, handicaps   the passing move, and the choices for set-up and new games

import { put, svg } from "./dom.js";

export async function lookOf(game) {
  return (await import(`./games/${game}.js`)).default;
}

const MARKS = {
  circle: "M-.24 0a.24 .24 0 1 0 .48 0a.24 .24 0 1 0-.48 0",
  square: "M-.21-.21h.42v.42h-.42z",
  triangle: "M0-.28L.25 .16H-.25z",
  cross: "M-.2-.2L.2 .2M.2-.2L-.2 .2",
};
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const LONGEST_LINE = 16;

export class Board {
  #places = new Map();
  #layers = Object.fromEntries(["pieces", "notes", "pointer"].map((name) => [name, svg("g")]));
  #pieces = {};
  #cursor = null;
  /** Set these to hear of a click, of the point under the pointer, and to show a piece there. */
  onPick = null;
  onHover = () => {};
  ghost = () => null;

  constructor(look, { rows, landmarks }, { small = false } = {}) {
    Object.assign(this, {
      look,
      rows,
      landmarks,
      small,
      width: rows[0].length,
      height: rows.length,
    });
    rows.forEach((row, y) => row.forEach((point, x) => this.#places.set(point, [x, y])));
    const margin = (this.margin = small ? 0.7 : look.margin);
    const viewBox = [-margin, -margin, this.width - 1 + 2 * margin, this.height - 1 + 2 * margin];
    const layers = Object.values(this.#layers);
    this.element = svg(
      "svg",
      { class: "board", viewBox: viewBox.join(" ") },
      look.surface(this),
      layers,
    );
    this.element.style.setProperty("--shape", viewBox[2] / viewBox[3]);
  }

  place(point) {
    return this.#places.get(point);
  }

  /** Take the mouse, and the keyboard while it has the focus. */
  listen(label) {
    const element = this.element;
    element.setAttribute("tabindex", 0);
    element.setAttribute("role", "application");
    element.setAttribute("aria-label", label);
    // A click leaves the focus elsewhere, so that the arrow keys go on moving through the game.
    element.onmousedown = (event) => (event.preventDefault(), document.activeElement.blur());
    element.onclick = (event) => this.#pick(this.#pointAt(event));
    element.onpointermove = (event) =>
      event.pointerType === "mouse" && this.#point(this.#pointAt(event));
    element.onpointerleave = element.onblur = () => this.#point(null);
    element.onfocus = () => this.#point(this.rows[this.height >> 1][this.width >> 1]);
    element.onkeydown = (event) => this.#key(event);
    return this;
  }

  /** A scene has `pieces`, and any of: last, faded, heat, marks, labels, rings, candidates, line. */
  show(scene) {
    const line = this.#line(scene);
    this.#showPieces(line?.pieces ?? scene.pieces, new Set(scene.faded));
    put(
      this.#layers.notes,
      this.#notes(line ? { ...scene, labels: line.labels, candidates: [], last: null } : scene),
    );
    this.#showPointer();
  }

  /** Only those that changed are touched, so that the browser repaints little. */
  #showPieces(pieces, faded) {
    for (const shown of [...this.#layers.pieces.children]) {
      const { point } = shown.dataset;
      if (pieces[point] === this.#pieces[point]) shown.classList.toggle("faded", faded.has(point));
      else shown.remove();
    }
    for (const [point, kind] of Object.entries(pieces)) {
      if (kind === this.#pieces[point]) continue;
      const attributes = { class: faded.has(point) ? "piece faded" : "piece", "data-point": point };
      this.#layers.pieces.append(this.#at(point, attributes, this.look.piece(kind)));
    }
    this.#pieces = pieces;
  }

  #line({ pieces, line }) {
    if (!line?.moves.length) return null;
    const labels = {};
    line.moves.slice(0, LONGEST_LINE).forEach((move, index) => {
      const point = this.look.landing(move);
      if (point && !(point in labels)) {
        pieces = this.look.foresee(pieces, move, index % 2 ? 3 - line.side : line.side);
        labels[point] = String(index + 1);
      }
    });
    return { pieces, labels };
  }

  #notes({ last, heat = {}, marks = {}, labels = {}, rings = [], candidates = [] }) {
    const ink = (point) =>
      `ink ${point in this.#pieces ? `on-${this.look.shade(this.#pieces[point])}` : "on-board"}`;
    const text = (words, size, y = 0) =>
      svg("text", { y: y + 0.36 * size, "font-size": size }, words);
    const patch = (point) => !(point in this.#pieces) && svg("circle", { class: "patch", r: 0.36 });
    const taken = new Set([...Object.keys(labels), ...Object.keys(marks)]);
    const hidden = new Set([...taken, ...candidates.map(({ point }) => point)]);
    return [
      Object.entries(heat).map(([point, share]) => !hidden.has(point) && this.#heat(point, share)),
      last &&
        !taken.has(last) &&
        this.#at(last, { class: ink(last) }, svg("circle", { class: "last", r: 0.16 })),
      candidates.map(({ point, rank, strength, top, bottom }) =>
        this.#at(
          point,
          { class: `candidate ${rank}`, opacity: strength },
          svg("circle", { r: 0.47 }),
          text(top, 0.36, bottom ? -0.12 : 0),
          bottom && text(bottom, 0.27, 0.2),
        ),
      ),
      Object.entries(marks).map(
        ([point, mark]) =>
          !(point in labels) &&
          this.#at(point, { class: ink(point) }, patch(point), svg("path", { d: MARKS[mark] })),
      ),
      Object.entries(labels).map(([point, words]) =>
        this.#at(
          point,
          { class: `${ink(point)} label` },
          patch(point),
          point in marks && svg("circle", { class: "both", r: 0.43 }),
          text(words.slice(0, 4), words.length > 2 ? 0.38 : 0.5),
        ),
      ),
      rings.map((point) => this.#at(point, { class: "ring" }, svg("circle", { r: 0.52 }))),
    ];
  }

  /** A square for the side that it favours, except on that side's own pieces. */
  #heat(point, share) {
    const side = share > 0 ? 1 : 2;
    const size = 0.52 * Math.sqrt(Math.min(Math.abs(share), 1));
    const square = svg("rect", { x: -size / 2, y: -size / 2, width: size, height: size, rx: 0.05 });
    return (
      this.#pieces[point] !== side &&
      this.#at(point, { class: `heat ${this.look.shade(side)}` }, square)
    );
  }

  #at(point, attributes, ...children) {
    const place = this.place(point);
    return place && svg("g", { transform: `translate(${place})`, ...attributes }, children);
  }

  #pointAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      this.element.getScreenCTM().inverse(),
    );
    return this.rows[Math.round(y)]?.[Math.round(x)] ?? null;
  }

  #pick(point) {
    if (point) this.onPick?.(point);
  }

  #point(point) {
    if (point === this.#cursor) return;
    this.#cursor = point;
    this.onHover(point, document.activeElement === this.element);
    this.#showPointer();
  }

  #showPointer() {
    const point = this.#cursor;
    const kind = point && !(point in this.#pieces) && this.ghost(point);
    const frame = svg("rect", { class: "cursor", x: -0.5, y: -0.5, width: 1, height: 1, rx: 0.15 });
    put(
      this.#layers.pointer,
      kind && this.#at(point, { class: "ghost" }, this.look.piece(kind)),
      this.#at(point, {}, frame),
    );
  }

  #key(event) {
    const [x, y] = this.place(this.#cursor) ?? [0, 0];
    if (event.key in ARROWS) {
      const [across, down] = ARROWS[event.key];
      this.#point(this.rows[y + down]?.[x + across] ?? this.rows[y][x]);
    } else if (event.key === "Enter" || event.key === " ") this.#pick(this.#cursor);
    else if (event.key === "Escape") this.element.blur();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
}
