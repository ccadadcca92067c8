// Beside a live game's board: the players and their clocks, and what can be said or done.

import { recordOf } from "../api.js";
import { showClock } from "../clock.js";
import { button, dialog, html, put, refill, spinner } from "../dom.js";
import { openRecord } from "../views/records.js";
import { _, percent } from "../words.js";
import { askToGoOn } from "./forms.js";
import { ratingIn } from "./rows.js";

const TICK_MILLISECONDS = 100;

function statusOf(live) {
  const { state, side, description, entry, steps } = live;
  const note = (words) => html("span.faint", {}, words);
  if (!live.session.you) return [spinner(), _("The server does not answer. Trying again.")];
  if (state.result) return html("strong", {}, state.result.words);
  const away = state.away?.map((each) => _("{name} is away.", { name: entry.players[each - 1] }));
  if (state.phase === "counting") {
    const count = live.draft ?? state.proposals.find(Boolean);
    const advice = side > 0 && _("Click a group to mark it dead or alive.");
    return [_("Counting."), " ", count?.result.words, note([advice, " ", away])];
  }
  const last = steps.at(-1);
  const passed = last?.move && last.move === description.pass;
  return [
    passed && html("strong", {}, _("{side} passed.", { side: description.sides[last.side - 1] })),
    live.mayMove
      ? _("Your move.")
      : _("{side} to move.", { side: description.sides[state.to_move - 1] }),
    state.disputed && note(_("The count was disputed: capture any dead stones, and pass again.")),
    away && note(away.join(" ")),
  ];
}

export function playersPanel(live, signal) {
  const { board, whole } = live;
  const seats = live.players.map(({ name, ratings }, at) => {
    const [notes, clock] = [html("small.faint"), html("time")];
    const words = html("div", {}, html("strong", { title: name }, name), notes);
    const element = html("div.player", {}, board.token(board.usualKind(at + 1)), words, clock);
    return { side: at + 1, element, notes, clock, rating: ratings[live.entry.terms.game] };
  });
  const [status, caption] = [html("p.status", { role: "status" }), html("p.caption")];

  function tick() {
    const { clocks, to_move, result } = live.state;
    for (const { side, clock } of clocks.length ? seats : []) {
      const hasFlagged = result?.how === "time" && result.winner !== side;
      const used = side === to_move && live.session.you ? live.secondsUsed : null;
      showClock(clock, hasFlagged ? { main: 0 } : clocks[side - 1], used);
    }
  }
  const timer = setInterval(tick, TICK_MILLISECONDS);
  signal.addEventListener("abort", () => clearInterval(timer));

  function show() {
    const { state, hint } = live;
    for (const { side, element, notes, rating } of seats) {
      const change = state.rating_changes?.[side - 1];
      const rated =
        change === undefined ? rating && ratingIn(rating) : `${change < 0 ? "" : "+"}${change}`;
      element.classList.toggle("to-move", state.phase === "playing" && side === state.to_move);
      put(notes, [rated, ...state.notes[side - 1]].filter(Boolean).join(" · "));
    }
    const chance = hint?.win_rate == null ? "" : ` (${percent(hint.win_rate)})`;
    put(status, statusOf(live));
    put(caption, hint ? _("Moyo suggests {move}", hint) + chance : state.caption);
    tick();
  }
  const terms = html("small.faint", {}, whole.terms.join(" · "));
  const content = [
    seats.map(({ element }) => element),
    html("div.summing", {}, status, terms),
    caption,
  ];
  return { element: html("section.card.players", {}, content), show };
}

const control = (label, onclick, more = {}) =>
  button(label, onclick, { "data-key": label, ...more });

function requestControls(live) {
  const { favour, side } = live.state.request;
  const answer = (agree) => () => live.call("answer", { favour, agree });
  const name = live.entry.players[side - 1];
  const question = {
    takeback: _("{name} asks to take back a move.", { name }),
    help: _("{name} asks that both may use the engine's help. The game is then not rated.", {
      name,
    }),
  }[favour];
  if (side === live.side)
    return [html("p", {}, _("Waiting for your opponent.")), control(_("Withdraw"), answer(false))];
  return [
    html("p", { role: "alert" }, question),
    control(_("Agree"), answer(true), { class: "primary" }),
    control(_("Decline"), answer(false)),
  ];
}

function countingControls(live) {
  const dead = live.draft?.dead ?? [];
  const [own, theirs] = [live.side - 1, 2 - live.side].map((at) => live.state.proposals[at]);
  const isSame = (count) => count && String(count.dead) === String(dead);
  const propose = (insist) => () => live.call("propose", { dead, insist });
  const label = isSame(theirs) ? _("Accept the count") : _("Propose this count");
  return [
    isSame(own)
      ? html("p", {}, _("Waiting for your opponent."))
      : control(label, propose(false), { class: "primary" }),
    theirs && !isSame(theirs) && control(_("Play on"), propose(true)),
  ];
}

function playerControls(live, mayHelp) {
  const { state, board, legal, description } = live;
  const placeless = new Set(legal.filter((move) => !board.route(move).to));
  if (description.pass && !board.look.showsMoves) placeless.add(description.pass);
  const play = (move) =>
    control(move === description.pass ? _("Pass") : move, () => live.play(move), {
      disabled: !legal.includes(move),
      class: legal.length === 1 && "primary",
    });
  const ask = (favour) => () => live.call("ask", { favour });
  const submit = () => live.call("resign");
  const resign = () =>
    dialog(_("Resign this game?"), [], { action: _("Resign"), cancel: _("Cancel"), submit });
  return [
    state.phase === "counting" ? countingControls(live) : [...placeless].map(play),
    control(_("Take back"), ask("takeback"), { disabled: Boolean(state.request) }),
    !mayHelp && control(_("Ask for hints"), ask("help"), { disabled: Boolean(state.request) }),
    state.away && control(_("Claim the game"), () => live.call("claim")),
    control(_("Resign"), resign),
  ];
}

export function controlsPanel(live, about) {
  const element = html("section.controls.live");
  const path = `club/games/${live.number}`;
  const study = async () => openRecord(await recordOf(path), "", { game: live.entry.terms.game });
  const goOn = () => askToGoOn(about, live.session, path, live.entry.terms.game, live.movesShown);
  function show() {
    const isOver = live.state.phase === "over";
    const mayHelp = isOver || live.state.help || live.whole.has_engine;
    refill(element, [
      live.isPlaying && playerControls(live, mayHelp),
      mayHelp && control(_("Hint"), () => live.askForHint()),
      live.isPlaying && live.state.request && requestControls(live),
      isOver && about.owner && control(_("Study"), study),
      isOver && control(_("Offer a game from here"), goOn),
      !live.isPlaying && html("a.button.plain-link", { href: "#/lobby" }, _("Back to the lobby")),
    ]);
  }
  return { element, show };
}
