// An open game, as the panels share it: the state from the server, and what lies on the board.

import { Dropped, Refusal } from "./api.js";
import { Board } from "./board.js";
import { dialog, html, problem } from "./dom.js";
import { Tree } from "./tree.js";
import { _ } from "./words.js";

const OWNED = 0.5; // the heat of a counted point, which sets the size of its square

export class Table {
  #listeners = {};
  #layers = new Map();
  #wanted = null; // the node that the keys have reached, ahead of the server
  #travelling = false;
  #held = null;
  /** While one is set, it takes the clicks: { pick(point), ghost?, takeKey?(key), end?() }. */
  tool = null;

  /** All that is given a `signal` ends when the view is left. */
  constructor(connection, game, look, signal) {
    Object.assign(this, game, { connection, look, signal, tree: new Tree(game.nodes) });
    this.people = [1, 2].filter((side) => (this.seats[side - 1] ?? "person") === "person");
    this.isStudy = !this.seats.length;
    this.board = new Board(look, game).listen(
      _("The board. Arrow keys choose a point, and Enter plays there."),
    );
    this.board.onPick = (point) => this.#pick(point);
    this.board.onHover = (point, byKeys) => this.emit("hover", { point, byKeys });
    this.board.ghost = (point) => this.#ghost(point);
    this.receivedAt = performance.now();
  }

  get node() {
    return this.tree.get(this.state.node);
  }

  get mayMove() {
    const { result, over, to_move } = this.state;
    return this.isStudy || (!result && !over && this.people.includes(to_move));
  }

  /** Events: state, moved (to another position), nodes, lineup, tool, hover, leaving, and the server's. */
  on(names, listener) {
    for (const name of names.split(" ")) (this.#listeners[name] ??= []).push(listener);
  }

  emit(name, detail) {
    for (const listener of this.#listeners[name] ?? []) listener(detail);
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
    if (this.isStudy || !this.state.finished) return this.#make(move);
    const words = _("The result is withdrawn, and the later moves stay as a variation.");
    dialog(_("Play on from here"), html("p", {}, words), {
      action: _("Play on"),
      cancel: _("Cancel"),
      submit: () => this.#make(move),
    });
  }

  async #make(move) {
    const { pieces, to_move, legal } = this.state;
    const last = this.look.landing(move);
    if (legal.includes(move))
      this.lay("foreseen", { pieces: this.look.foresee(pieces, move, to_move), last, alone: true });
    await this.call("play", { moves: [move], variation: this.isStudy }).finally(() =>
      this.lay("foreseen", null),
    );
  }

  /** Go to the node that `choose` finds from here. Keys held down send one request at a time. */
  async travel(choose) {
    const target = choose(this.tree.get(this.#wanted ?? this.state.node));
    if (!target) return;
    this.#wanted = target.id;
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
    this.emit("tool");
  }

  /** Put part of a scene on the board until the position changes. One that is `alone` hides the rest. */
  lay(name, layer) {
    if (layer) this.#layers.set(name, layer);
    else if (!this.#layers.delete(name)) return;
    this.draw();
  }

  get bareScene() {
    const { pieces, last, dead, owners } = this.state;
    const shares = Object.entries(owners).map(([at, side]) => [at, side === 1 ? OWNED : -OWNED]);
    const heat = Object.fromEntries(shares);
    return { pieces, last: last && this.look.landing(last), faded: dead, heat };
  }

  draw() {
    const layers = [...this.#layers.values()];
    const alone = layers.findLast((layer) => layer.alone);
    const { marks, labels } = this.state.markup;
    this.board.show(
      Object.assign(
        this.bareScene,
        ...(alone ? [{ heat: {} }, alone] : [{ marks, labels }, ...layers]),
      ),
    );
  }

  #pick(point) {
    if (this.tool) return this.tool.pick(point);
    const picked = this.look.pick(point, this.state, this.#held);
    this.#held = picked?.hold ?? null;
    this.lay("held", this.#held && { rings: [this.#held] });
    if (this.state.dead && point in this.state.pieces) this.call("mark_dead", { point });
    else if (picked?.move) this.play(picked.move);
    else if (!picked) this.emit("piece", point);
  }

  #ghost(point) {
    if (this.tool) return this.tool.ghost;
    const move = this.look.pick(point, this.state, this.#held)?.move;
    return this.mayMove && this.state.legal.includes(move) && this.state.to_move;
  }
}

/** A module's drawing as a scene. Its first line is played out if it has nothing else to show. */
export function sceneOf({ marks, labels, heat, lines }, side, withLine = false) {
  const isBare = [marks, labels, heat].every((layer) => !Object.keys(layer).length);
  return {
    marks,
    labels,
    heat,
    line: lines.length && (isBare || withLine) ? { moves: lines[0], side } : null,
  };
}
