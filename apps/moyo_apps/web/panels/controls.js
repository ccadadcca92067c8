// What can be done in a game or a study, and the palette for setting up a position.

import { gamePath, request } from "../api.js";
import { button, dialog, html, refill } from "../dom.js";
import { askToPlayOn, enter, studyCopy } from "../views/new-game.js";
import { _ } from "../words.js";

const PASSING_MILLISECONDS = 1200; // to read that there is no move, if no clock is running

/** The points whose pieces pass a test, each to be cleared. */
function cleared({ state }, test) {
  const points = Object.keys(state.pieces).filter((point) => test(state.pieces[point]));
  return Object.fromEntries(points.map((point) => [point, 0]));
}

/** A second click takes a piece off again. One of which there is only one is moved instead. */
function setUpTool(table, kind) {
  function pick(point) {
    const pieces = table.kinds[kind]?.is_unique
      ? { ...cleared(table, (other) => other === kind), [point]: kind }
      : { [point]: table.state.pieces[point] === kind ? 0 : kind };
    table.call("set_up", { pieces });
  }
  return { pick, ghost: kind, setsUp: kind };
}

function palette(table) {
  const kindButton = (kind, label) =>
    button(label, () => table.use(setUpTool(table, kind)), {
      "aria-pressed": String(table.tool.setsUp === kind),
      "data-key": `kind ${kind}`,
    });
  const clear = () =>
    table.call("set_up", { pieces: cleared(table, (kind) => !table.kinds[kind].is_unique) });
  const other = 3 - table.state.to_move;
  return [
    Object.entries(table.kinds).map(([kind, { title }]) =>
      kindButton(Number(kind), [table.board.token(kind), title]),
    ),
    kindButton(0, _("Erase")),
    button(_("Clear"), clear, { "data-key": "clear" }),
    button(_("Swap turn"), () => table.call("set_up", { to_move: other }), { "data-key": "turn" }),
    button(_("Done"), () => table.use(null), { class: "primary", "data-key": "set up" }),
  ];
}

function confirmResignation(table) {
  const words = html("p", {}, _("You can take it back afterwards."));
  dialog(_("Resign this game?"), words, {
    action: _("Resign"),
    cancel: _("Cancel"),
    submit: () => table.call("resign"),
  });
}

/** To the study that this game was played on from, at the move where it left. */
async function goBack({ game, node }) {
  await request("POST", `${gamePath(game)}/go_to`, { node });
  enter(game);
}

/** A pass that is forced is made for a person, unless the game is being looked back over. */
function passWhenForced(table) {
  let timer = 0;
  table.on("moved", () => {
    clearTimeout(timer);
    const isGoingOn = !table.node.children.length || table.hasJustPlayed;
    const pause = table.state.seconds_used === null ? PASSING_MILLISECONDS : 0;
    if (table.mustPass && isGoingOn && (table.isStudy || !table.state.finished))
      timer = setTimeout(() => table.play(table.pass), pause);
  });
  table.signal.addEventListener("abort", () => clearTimeout(timer));
}

export function controls(table, about) {
  const element = html("section.controls");
  const control = (key, label, onclick, enabled = true) =>
    button(label, onclick, { disabled: !enabled, "data-key": key });

  function lastControl() {
    const { finished, over, activity } = table.state;
    if (!table.mayMove && !finished && !over && ["", "analysing"].includes(activity))
      return control("genmove", _("Moyo moves"), () => table.call("genmove"));
    if (finished || !table.people.length)
      return control("study", _("Study"), () => studyCopy(table.id));
    return control("resign", _("Resign"), () => confirmResignation(table));
  }

  function buttons() {
    const { state, node, pass, board, isStudy, origin } = table;
    // Moves that have no place on the board. A pass that is always open keeps its button.
    const placeless = new Set(state.legal.filter((move) => !board.route(move).to));
    if (pass && !board.look.showsMoves) placeless.add(pass);
    const mayPlay = (move) => table.mayMove && state.legal.includes(move);
    const shared = [
      [...placeless].map((move) =>
        control(move, move === pass ? _("Pass") : move, () => table.play(move), mayPlay(move)),
      ),
      control(
        "hint",
        _("Hint"),
        () => table.emit("hint"),
        !state.over && (isStudy || !state.result),
      ),
      control("why", _("Why?"), () => table.emit("why")),
    ];
    if (isStudy) {
      return [
        shared,
        control(
          "genmove",
          _("Moyo moves"),
          () => table.call("genmove", { variation: true }),
          state.legal.length,
        ),
        control("set up", _("Set up"), () => table.use(setUpTool(table, table.board.usualKind(1)))),
        control("play on", _("Play on"), () => askToPlayOn(about, table), state.legal.length),
      ];
    }
    return [
      control(
        "undo",
        _("Take back"),
        () => table.call("undo"),
        state.move_number > 0 || state.result,
      ),
      control("redo", _("Redo"), () => table.call("redo"), node.children.length),
      shared,
      lastControl(),
      origin && control("origin", _("Back to the study"), () => goBack(origin)),
    ];
  }

  passWhenForced(table);
  table.on("state tool", () =>
    refill(element, table.tool && "setsUp" in table.tool ? palette(table) : buttons()),
  );
  return element;
}
