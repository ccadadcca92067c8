// The forms that start a game or a study.

import { gamePath, recordOf, request } from "../api.js";
import { dialog, field, html, menu, put } from "../dom.js";
import {
  FULL_STRENGTH,
  clockField,
  engineFields,
  numberIn,
  termFields,
  termsOf,
} from "../terms.js";
import { _ } from "../words.js";

export function enter(id) {
  location.hash = `#/game/${encodeURIComponent(id)}`;
}

function seatFields(about, game, last) {
  const sides = [
    ...game.sides.map((side, at) => [at + 1, side]),
    ["random", _("Random")],
    ["both", _("Both sides")],
    ["neither", _("Neither: watch")],
  ];
  const limits = { type: "number", min: 0.05, max: 60, step: "any" };
  const time = html("input", {
    name: "time",
    placeholder: about.time,
    value: last.time,
    ...limits,
  });
  return [
    field(_("You play"), menu(sides, last.side, { name: "side" })),
    engineFields(game, last),
    field(_("Moyo's seconds a move"), time),
    clockField(last),
  ];
}

function seating(form) {
  const side = form.side === "random" ? String(1 + Math.round(Math.random())) : form.side;
  return {
    seats: ["1", "2"].map((seat) => (side === seat || side === "both" ? "person" : "moyo")),
    clock: form.clock || null,
    lineup: form.lineup || null,
    time: numberIn(form.time),
    options: form.level < FULL_STRENGTH ? { "move.level": Number(form.level) } : {},
  };
}

/** The form comes up as it was last filled in, unless the server now offers another game first. */
function ask(title, about, fields, wish) {
  const key = `new game ${about.games[0].name}`;
  const last = JSON.parse(localStorage[key] ?? "{}");
  async function submit(form) {
    enter((await request("POST", "games", wish(form))).id);
    localStorage[key] = JSON.stringify({ ...last, ...form });
  }
  const content = html("div.fields", {}, fields(last));
  dialog(title, content, { action: _("Start"), cancel: _("Cancel"), submit });
}

export function askForGame(about) {
  const seats = html("div.in-place");
  const fields = (last) => [
    termFields(about.games, last, (game) => put(seats, seatFields(about, game, last))),
    seats,
  ];
  ask(_("New game"), about, fields, (form) => ({ ...termsOf(form), ...seating(form) }));
}

export function askForStudy(about) {
  const fields = (last) => termFields(about.games, { ...last, handicap: 0 });
  ask(_("New study"), about, fields, termsOf);
}

/** A copy of a game, in which moves are variations and the engine does not answer. */
export async function studyCopy(id) {
  enter((await request("POST", "records", await recordOf(gamePath(id)), { like: id })).id);
}

export function askToPlayOn(about, table) {
  const game = about.games.find(({ name }) => name === table.setup.game);
  const here = { side: table.state.to_move, clock: table.time_control };
  const fields = (last) => seatFields(about, game, { ...last, ...here });
  ask(_("Play on from here"), about, fields, (form) => ({ after: table.id, ...seating(form) }));
}
