// A game on the server as this page follows it: its history, and the place in it that is shown.

import { countedScene } from "../notes.js";

const NO_MOVES = { legal: [], routes: {} };

export class Live {
  onChange = () => {};
  draft = null; // the count that this player is looking at
  hint = null;
  #frames; // the pieces before the first step, and after each
  #looked = null; // a frame, if it is not the latest
  #options = NO_MOVES;
  #sent = null; // a move that the server has yet to confirm

  constructor(session, whole, board) {
    const { entry, description, players, steps, start, table } = whole;
    Object.assign(this, { session, whole, board, entry, description, players, number: table });
    this.steps = [];
    this.#frames = [start];
    steps.forEach((step) => this.#add(step));
    // Names are not for ever, but they are while a game lasts.
    this.side = whole.phase === "over" ? 0 : entry.players.indexOf(session.you?.name) + 1;
    board.onMove = (move) => this.play(move);
    board.onPoint = (point) => this.#toggle(point);
  }

  get at() {
    return this.#looked ?? this.steps.length;
  }

  get isLatest() {
    return this.#looked === null;
  }

  get isPlaying() {
    return this.side > 0 && this.state.phase !== "over";
  }

  get mayMove() {
    return this.state.phase === "playing" && this.state.to_move === this.side;
  }

  get legal() {
    return this.isLatest && !this.#sent ? this.#options.legal : [];
  }

  get movesShown() {
    return this.steps.slice(0, this.at).filter(({ move }) => move).length;
  }

  /** The time spent on this move, or null if the clock is stopped. */
  get secondsUsed() {
    const { seconds_used, clock_runs } = this.state;
    const isRunning = clock_runs && !this.session.isPaused;
    return isRunning ? seconds_used + (performance.now() - this.heardAt) / 1000 : null;
  }

  call(name, given) {
    return this.session.call(name, { table: this.number, ...given });
  }

  hear(state) {
    const before = this.state;
    [this.state, this.heardAt] = [state, performance.now()];
    if (state.step) this.#add(state.step);
    if (state.move_number !== before?.move_number || state.phase !== before.phase) {
      [this.#options, this.#sent, this.draft] = [NO_MOVES, null, null];
      if (this.isLatest || this.mayMove) [this.#looked, this.hint] = [null, null];
    }
    if (this.mayMove && this.#options === NO_MOVES) this.#askOptions();
    const [now, then] = [state, before].map((each) => each?.proposals?.[2 - this.side]);
    if (now && String(now.dead) !== String(then?.dead)) this.draft = now;
    this.#draw();
  }

  goTo(frame) {
    const wanted = Math.min(Math.max(frame, 0), this.steps.length);
    [this.#looked, this.hint] = [wanted === this.steps.length ? null : wanted, null];
    this.#draw();
  }

  async play(move) {
    this.#sent = move;
    this.#draw();
    try {
      await this.call("play", { move, number: this.state.move_number + 1 });
    } finally {
      if (this.#sent === move) this.#sent = null;
      this.#draw();
    }
  }

  async askForHint() {
    const hint = await this.call("hint", { moves: this.movesShown });
    if (hint.move_number === this.movesShown) this.hint = hint;
    this.#draw();
  }

  async #askOptions() {
    const options = await this.call("legal");
    if (options.move_number === this.state.move_number && this.mayMove) this.#options = options;
    this.#draw();
  }

  async #toggle(point) {
    if (this.state.phase !== "counting" || !this.side || !(point in this.#frames.at(-1))) return;
    this.draft = await this.call("count", { dead: this.draft?.dead ?? [], toggle: point });
    this.#draw();
  }

  #add(step) {
    const pieces = Object.entries({ ...this.#frames.at(-1), ...step.changes });
    this.#frames.push(Object.fromEntries(pieces.filter(([, kind]) => kind)));
    this.steps.push(step);
  }

  #scene() {
    const { state, hint, at } = this;
    const [pieces, step] = [this.#frames[at], this.steps[at - 1] ?? {}];
    const lost = Object.keys(step.move ? step.changes : {}).filter(
      (point) => !(point in pieces) && point !== step.route?.[0],
    );
    const known = [step, hint ?? {}].filter(({ route }) => route);
    const routes = Object.fromEntries(known.map(({ move, route }) => [move, route]));
    const count = this.isLatest && (state.count ?? this.draft ?? state.proposals?.find(Boolean));
    const to_move = this.isLatest ? state.to_move : this.steps[at].side;
    const view = {
      pieces,
      to_move,
      last: step.move ?? null,
      taken: Object.fromEntries(lost.map((point) => [point, this.#frames[at - 1][point]])),
      legal: this.legal,
      routes: { ...this.#options.routes, ...routes },
      rings: hint?.route,
      ...(count && countedScene(count)),
    };
    return this.#sent && this.isLatest ? this.board.foresee(view, this.#sent) : view;
  }

  #draw() {
    this.board.show(this.#scene());
    this.onChange();
  }
}
