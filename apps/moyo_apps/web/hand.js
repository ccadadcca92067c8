// The hand over a board: the mouse, a finger or the keys, and the piece that it holds.

import { button, dialog, html, put, svg } from "./dom.js";
import { _ } from "./words.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SHORTEST_DRAG = 0.25; // in points; anything less is a click

export class Hand {
  #board;
  #layer;
  #cursor = null; // the point under the pointer, or that the keys have reached
  #held = null; // the point whose piece has been picked up
  #press = null; // { began, wasHeld, at } while a button or a finger is down on that piece
  #isClickSpent = false;
  #droppedOn = null;
  #legal = null;
  #moves = []; // the legal ones, each with its route

  constructor(board, layer) {
    [this.#board, this.#layer] = [board, layer];
    const { element, rows, width, height } = board;
    element.setAttribute("tabindex", 0);
    element.setAttribute("role", "application");
    element.ariaLabel = _("The board. Arrow keys choose a point, and Enter plays there.");
    // A click leaves the focus elsewhere, so that the arrow keys go on moving through the game.
    element.onmousedown = (event) => event.preventDefault();
    element.onpointerdown = (event) => this.#down(event);
    element.onpointermove = (event) => this.#drift(event);
    element.onpointerup = (event) => this.#up(event);
    element.onpointercancel = () => this.#hold(null);
    element.onclick = (event) => this.#isClickSpent || this.#pick(this.#pointAt(event));
    element.onpointerleave = element.onblur = () => this.#point(null);
    element.onfocus = () => this.#point(rows[height >> 1][width >> 1]);
    element.onkeydown = (event) => this.#key(event);
    // A finger on a piece that can move drags it. Anywhere else it scrolls the page.
    element.addEventListener("touchstart", (event) => this.#press && event.preventDefault(), {
      passive: false,
    });
  }

  /** Whether a piece was just dragged here, and so need not be seen to slide. */
  hasDropped(point) {
    const droppedOn = this.#droppedOn;
    this.#droppedOn = null;
    return droppedOn === point;
  }

  show() {
    const board = this.#board;
    if (board.scene.legal !== this.#legal) this.#takeMoves(board.scene.legal);
    const [cursor, held, dragged] = [this.#cursor, this.#held, this.#press?.at];
    const targets = this.#movesFrom(held).map(({ to }) => to);
    const isTarget = targets.includes(cursor);
    const kind = held ? board.pieces[held] : board.usualKind(board.scene.to_move);
    const hasFigures = board.scene.candidates?.some(({ move }) => move === cursor);
    const ghost = board.scene.ghost || (isTarget && !hasFigures && kind);
    const flips = isTarget ? board.look.flips(board, board.pieces, cursor, kind) : [];
    const square = (name) => svg("rect", { class: name, x: -0.5, y: -0.5, width: 1, height: 1 });
    const dot = () => svg("circle", { r: 0.13 });
    put(
      this.#layer,
      held && board.at(held, {}, square("held")),
      held && targets.map((to) => board.at(to, { class: "target" }, dot())),
      flips.map((point) => board.at(point, { class: "flips" }, svg("g", {}, board.piece(kind)))),
      ghost &&
        !(cursor in board.pieces) &&
        board.at(cursor, { class: "ghost" }, board.piece(ghost)),
      board.at(cursor, {}, square("cursor")),
      dragged &&
        svg("g", { class: "dragged", transform: `translate(${dragged})` }, board.piece(kind)),
    );
    for (const piece of board.element.querySelectorAll(".piece"))
      piece.classList.toggle("lifted", Boolean(dragged) && piece.dataset.point === held);
    board.element.style.cursor = dragged ? "grabbing" : this.#canLift(cursor) ? "grab" : "";
  }

  /** If only one piece may move, as in the middle of a turn, it is picked up already. */
  #takeMoves(legal) {
    const isSame = String(legal) === String(this.#legal);
    this.#legal = legal;
    if (isSame) return;
    this.#moves = (legal ?? []).map((move) => ({ move, ...this.#board.route(move) }));
    const origins = new Set(this.#moves.map(({ from }) => from ?? null));
    [this.#held, this.#press] = [origins.size === 1 ? [...origins][0] : null, null];
  }

  #movesFrom(point) {
    return this.#moves.filter(({ from = null, to }) => to && from === point);
  }

  #canLift(point) {
    return point !== null && this.#movesFrom(point).length > 0;
  }

  #hold(point) {
    [this.#held, this.#press] = [point, null];
    this.show();
  }

  #pick(point) {
    if (!point || this.#moveTo(point)) return;
    const held = this.#held;
    this.#hold(point !== held && this.#canLift(point) ? point : null);
    if (!held && !this.#held) this.#board.onPoint(point);
  }

  /** Moves that share a route, as promotions do, are told apart by name. */
  #moveTo(point) {
    const moves = this.#movesFrom(this.#held).filter(({ to }) => to === point);
    if (!moves.length) return false;
    this.#hold(null);
    const choice = ({ move }) =>
      button(move, ({ target }) => (target.closest("dialog").close(), this.#board.onMove(move)));
    if (moves.length === 1) this.#board.onMove(moves[0].move);
    else
      dialog(_("Which move?"), html("div.buttons", {}, moves.map(choice)), { cancel: _("Cancel") });
    return true;
  }

  #down(event) {
    document.activeElement.blur();
    const point = this.#pointAt(event);
    const isTarget = this.#movesFrom(this.#held).some(({ to }) => to === point);
    this.#isClickSpent = event.button === 0 && !isTarget && this.#canLift(point);
    if (!this.#isClickSpent) return;
    this.#press = { began: this.#placeOf(event), wasHeld: point === this.#held };
    this.#held = point;
    this.#board.element.setPointerCapture(event.pointerId);
    this.show();
  }

  #drift(event) {
    const press = this.#press;
    if (press || event.pointerType === "mouse") this.#point(this.#pointAt(event));
    if (!press) return;
    const [x, y] = this.#placeOf(event);
    if (press.at || Math.hypot(x - press.began[0], y - press.began[1]) > SHORTEST_DRAG) {
      press.at = [x, y];
      this.show();
    }
  }

  #up(event) {
    if (!this.#press) return;
    const [{ wasHeld }, point] = [this.#press, this.#pointAt(event)];
    if (point === this.#held) return this.#hold(wasHeld ? null : point);
    this.#droppedOn = point;
    if (this.#moveTo(point)) return;
    this.#droppedOn = null;
    this.#hold(null);
  }

  #placeOf({ clientX, clientY }) {
    const toBoard = this.#board.element.getScreenCTM().inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toBoard);
    return [x, y];
  }

  #pointAt(event) {
    const [x, y] = this.#placeOf(event).map(Math.round);
    return this.#board.rows[y]?.[x] ?? null;
  }

  #point(point) {
    if (point === this.#cursor) return;
    this.#cursor = point;
    this.#board.onHover(point, document.activeElement === this.#board.element);
    this.show();
  }

  #key(event) {
    const { rows, element } = this.#board;
    const [x, y] = this.#board.place(this.#cursor) ?? [0, 0];
    if (event.key in ARROWS) {
      const [across, down] = ARROWS[event.key];
      this.#point(rows[y + down]?.[x + across] ?? rows[y][x]);
    } else if (event.key === "Enter" || event.key === " ") this.#pick(this.#cursor);
    else if (event.key === "Escape") this.#held ? this.#hold(null) : element.blur();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
}
