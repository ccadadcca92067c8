// An open game, as the panels share it: the state from the server, and what lies on the board.

import { Dropped, Refusal } from "./api.js";
import { dialog, html, problem } from "./dom.js";
import { countedScene } from "./notes.js";
import { Tree } from "./tree.js";
import { _ } from "./words.js";
const REPLY_MILLISECONDS = 500; // at the least, so that one move is seen before the next

export class Table {
  #listeners = {};
  #layers = new Map();
  #wanted = null; // the node that the keys have reached, ahead of the server
  #travelling = false;
  #playedFrom = null; // the node at which this page last made a move
  /** While one is set, it takes the clicks: { pick(point), ghost?, takeKey?(key), end?() }. */
  tool = null;
  /** While a puzzle's answer is hidden: { allows(move), isSeen(node) }. */
  puzzling = null;

  /** All that is given a `signal` ends when the view is left. */
  constructor(connection, game, board, signal) {
    Object.assign(this, game, { connection, board, signal, tree: new Tree(game.nodes) });
    this.people = [1, 2].filter((side) => (this.seats[side - 1] ?? "person") === "person");
    this.isStudy = !this.seats.length;
    board.onMove = (move) => this.play(move);
    board.onPoint = (point) => this.#pick(point);
    board.onHover = (point, byKeys) => this.emit("hover", { point, byKeys });
    this.receivedAt = performance.now();
  }

  get node() {
    return this.tree.get(this.state.node);
  }

  get mayMove() {
    const { result, over, to_move } = this.state;
    return this.isStudy || (!result && !over && this.people.includes(to_move));
  }

  get mustPass() {
    return !this.state.over && String(this.state.legal) === this.pass;
  }

  /** Whether this node was reached by a move made here, and not by going through the tree. */
  get hasJustPlayed() {
    return this.node.parent?.id === this.#playedFrom;
  }

  /** The line through this node, as far as it may be seen. */
  get line() {
    const line = this.tree.lineThrough(this.node);
    return this.puzzling ? line.filter(this.puzzling.isSeen) : line;
  }

  /** Events: state, moved (to another position), nodes, lineup, tool, hover, leaving, and the server's. */
  on(names, listener) {
    for (const name of names.split(" ")) (this.#listeners[name] ??= []).push(listener);
  }

  emit(name, detail) {
    for (const listener of this.#listeners[name] ?? []) listener(detail);
  }

  /**
   * Where moves are animated, an instant reply waits until the person's own has been seen.
   * Under a clock it does not, since the wait would be theirs.
   */
  async pace({ event, move_number }) {
    const isReply = event === "state" && move_number > this.state.move_number && !this.mayMove;
    const isTimed = this.state.clocks.length > 0;
    if (!isReply || isTimed || this.people.length !== 1 || !this.board.look.showsMoves) return;
    const left = this.receivedAt + REPLY_MILLISECONDS - performance.now();
    await new Promise((resolve) => setTimeout(resolve, left));
  }

  receive(message) {
    if (message.event === "nodes") this.tree.update(message.nodes);
    if (message.event === "outlook") this.outlooks[message.node] = message.outlook;
    if (message.event === "state") {
      const place = ({ node, to_move, pieces }) => JSON.stringify([node, to_move, pieces]);
      const hasMoved = place(message) !== place(this.state);
      [this.state, this.receivedAt] = [message, performance.now()];
      if (hasMoved) this.#layers.clear();
      this.draw();
      if (hasMoved) this.emit("moved");
    }
    this.emit(message.event, message);
  }

  call(name, given, signal) {
    return this.connection.call(name, given, signal);
  }

  /**
   * A function that makes a call, and cancels its own last one if that is still in progress.
   * The reason for a refusal is given to `show`, as an element.
   */
  latest(show) {
    let last = null;
    function explain(error) {
      if (!(error instanceof Refusal)) throw error;
      show(problem(error.message));
      throw new Dropped();
    }
    return (name, given) => {
      last?.abort();
      last = new AbortController();
      return name && this.call(name, given, last.signal).catch(explain);
    };
  }

  /** A stray click while looking back over a finished game must not cost it its result. */
  play(move) {
    if (!this.mayMove || this.#layers.has("foreseen")) return;
    if (this.puzzling && !this.puzzling.allows(move)) return;
    if (this.isStudy || !this.state.finished) return this.#make(move);
    const words = _("The result is withdrawn, and the later moves stay as a variation.");
    dialog(_("Play on from here"), html("p", {}, words), {
      action: _("Play on"),
      cancel: _("Cancel"),
      submit: () => this.#make(move),
    });
  }

  /** In a study the whole line becomes a variation, to step through. In a game its first is played. */
  async playLine(moves) {
    if (!this.isStudy || this.puzzling) return this.play(moves[0]);
    const { node } = await this.call("play", { moves, variation: true });
    this.travel(() => this.tree.pathTo(this.tree.get(node)).at(-moves.length));
  }

  async #make(move) {
    this.#playedFrom = this.state.node;
    if (this.state.legal.includes(move))
      this.lay("foreseen", { ...this.board.foresee(this.state, move), alone: true });
    await this.call("play", { moves: [move], variation: this.isStudy }).finally(() =>
      this.lay("foreseen", null),
    );
  }

  /** Go to the node that `choose` finds from here. Keys held down send one request at a time. */
  async travel(choose) {
    let target = choose(this.tree.get(this.#wanted ?? this.state.node));
    while (target && this.puzzling && !this.puzzling.isSeen(target)) target = target.parent;
    if (!target) return;
    [this.#wanted, this.#playedFrom] = [target.id, null];
    if (this.#travelling) return;
    this.#travelling = true;
    try {
      for (let sent = null; sent !== this.#wanted;)
        await this.call("go_to", { node: (sent = this.#wanted) });
    } finally {
      [this.#travelling, this.#wanted] = [false, null];
    }
  }

  use(tool) {
    const old = this.tool;
    this.tool = tool;
    old?.end?.();
    this.draw();
    this.emit("tool");
  }

  /** Put part of a scene on the board until the position changes. One that is `alone` hides the rest. */
  lay(name, layer) {
    if (layer) this.#layers.set(name, layer);
    else if (!this.#layers.delete(name)) return;
    this.draw();
  }

  get bareScene() {
    const { pieces, last, taken, routes, to_move } = this.state;
    return { pieces, last, taken, routes, to_move, ...countedScene(this.state) };
  }

  draw() {
    const layers = [...this.#layers.values()];
    const alone = layers.findLast((layer) => layer.alone);
    const { marks, labels } = this.state.markup;
    const legal = this.mayMove && !this.tool ? this.state.legal : [];
    // Other pieces are another position, to which this one's moves do not belong.
    const elsewhere = alone?.pieces && { legal: [], last: null, taken: {} };
    this.board.show(
      Object.assign(
        this.bareScene,
        { legal, ghost: this.tool?.ghost },
        ...(alone ? [{ heat: {} }, elsewhere, alone] : [{ marks, labels }, ...layers]),
      ),
    );
  }

  /** A click that is no legal move. Where those are not marked, the server says why it is not. */
  #pick(point) {
    const { pieces, dead, needs_agreement } = this.state;
    if (this.tool) this.tool.pick(point);
    else if (dead && needs_agreement && point in pieces) this.call("mark_dead", { point });
    else if (point in pieces) this.emit("piece", point);
    else if (!this.board.look.showsMoves) this.play(point);
  }
}

/** A module's drawing as a scene. Its first line is played out if it has nothing else to show. */
export function sceneOf({ marks, labels, heat, lines }, side, withLine = false) {
  const isBare = [marks, labels, heat].every((layer) => !Object.keys(layer).length);
  return {
    marks,
    labels,
    heat,
    line: lines.length ? { moves: lines[0], side, givesWay: !isBare && !withLine } : null,
  };
}
