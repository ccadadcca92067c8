// The forms that start a game or a study.

import { gamePath, request } from "../api.js";
import { dialog, field, html, menu, same } from "../dom.js";
import { _ } from "../words.js";

const FULL_STRENGTH = 10;
const CLOCKS = ["5m+3s", "10m+5x30s", "10m+25/5m", "30m"];

export function enter(id) {
  location.hash = `#/game/${encodeURIComponent(id)}`;
}

const number = (text) => (text ? Number(text) : null);

function suggesting(name, values, attributes) {
  const list = html(
    "datalist",
    { id: `${name}-choices` },
    values.map((value) => html("option", { value })),
  );
  return [html("input", { name, list: list.id, autocomplete: "off", ...attributes }), list];
}

function termFields(about, look, last) {
  const other = html("input", {
    name: "other",
    placeholder: "15x11",
    hidden: last.size !== "",
    value: last.other,
    "aria-label": _("Size"),
  });
  const sizes = [...look.sizes.map((size) => [size, `${size}×${size}`]), ["", _("Other")]];
  const onchange = ({ target }) => (other.hidden = target.value !== "");
  return [
    field(_("Size"), [menu(sizes, last.size, { name: "size", onchange }), other]),
    field(_("Rules"), menu(Object.entries(about.rules), last.rules, { name: "rules" })),
    look.handicaps && [
      field(
        _("Handicap"),
        menu(
          look.handicaps.map((stones) => [stones, stones || _("None")]),
          last.handicap,
          { name: "handicap" },
        ),
      ),
      field(
        _("Komi"),
        html("input", {
          name: "komi",
          type: "number",
          step: 0.5,
          placeholder: _("By the rules"),
          value: last.komi,
        }),
      ),
    ],
  ];
}

function terms(form) {
  return {
    size: form.size || form.other,
    rules: form.rules,
    handicap: number(form.handicap),
    komi: number(form.komi),
  };
}

function seatFields(about, last) {
  const sides = [
    ...about.sides.map((side, at) => [at + 1, side]),
    ["random", _("Random")],
    ["both", _("Both sides")],
    ["neither", _("Neither: watch")],
  ];
  const levels = Array.from({ length: FULL_STRENGTH }, (_none, at) => [at + 1, at + 1]);
  [levels[0][1], levels[FULL_STRENGTH - 1][1]] = [_("1 (beginner)"), _("10 (full strength)")];
  const lineups = [
    ["", about.lineup],
    ...same(about.lineups.filter((name) => name !== about.lineup)),
  ];
  return [
    field(_("You play"), menu(sides, last.side, { name: "side" })),
    field(_("Level"), menu(levels, last.level ?? FULL_STRENGTH, { name: "level" })),
    field(_("Line-up"), menu(lineups, last.lineup, { name: "lineup" })),
    field(
      _("Moyo's seconds a move"),
      html("input", {
        name: "time",
        type: "number",
        min: 0.05,
        max: 60,
        step: "any",
        placeholder: about.time,
        value: last.time,
      }),
    ),
    field(_("Clock"), suggesting("clock", CLOCKS, { placeholder: _("None"), value: last.clock })),
    html(
      "small.faint",
      {},
      _("30m is absolute time, 5m+3s Fischer, 10m+5x30s byo-yomi and 10m+25/5m Canadian."),
    ),
  ];
}

function seating(form) {
  const side = form.side === "random" ? String(1 + Math.round(Math.random())) : form.side;
  return {
    seats: ["1", "2"].map((seat) => (side === seat || side === "both" ? "person" : "moyo")),
    clock: form.clock || null,
    lineup: form.lineup || null,
    time: number(form.time),
    options: form.level < FULL_STRENGTH ? { "move.level": Number(form.level) } : {},
  };
}

/** The form comes up as it was last filled in. */
async function ask(title, about, fields, wish) {
  const last = JSON.parse(localStorage.newGame ?? "{}");
  const content = html(
    "div.fields",
    {},
    fields({ sizes: [19, 13, 9], handicaps: [0, 2, 3, 4, 5, 6, 7, 8, 9] }, last),
  );
  async function submit(form) {
    enter((await request("POST", "games", wish(form))).id);
    localStorage.newGame = JSON.stringify({ ...last, ...form });
  }
  dialog(title, content, { action: _("Start"), cancel: _("Cancel"), submit });
}

export function askForGame(about) {
  const fields = (look, last) => [termFields(about, look, last), seatFields(about, last)];
  ask(_("New game"), about, fields, (form) => ({ ...terms(form), ...seating(form) }));
}

export function askForStudy(about) {
  ask(
    _("Empty board"),
    about,
    (look, last) => termFields(about, look, { ...last, handicap: 0 }),
    terms,
  );
}

/** A copy of a game, in which moves are variations and the engine does not answer. */
export async function studyCopy(id) {
  const record = await (await fetch(`/api/${gamePath(id)}/record`)).blob();
  enter((await request("POST", "records", record, { like: id })).id);
}

export function askToPlayOn(about, table) {
  const fields = (_look, last) => seatFields(about, { ...last, side: table.state.to_move });
  ask(_("Play on from here"), about, fields, (form) => ({ after: table.id, ...seating(form) }));
}
