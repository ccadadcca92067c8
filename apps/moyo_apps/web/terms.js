// The fields of a form that choose a game and its terms. Each game gets only those that it has.

import { request } from "./api.js";
import { field, html, menu, put } from "./dom.js";
import { _ } from "./words.js";

export const FULL_STRENGTH = 10;
const CLOCKS = ["5m+3s", "10m+5x30s", "10m+25/5m", "30m", "600 30/3 3i"];
const OTHER = "";

/** A menu whose last choice brings up a box, named `name`_text, for anything else. */
function menuOrText(name, choices, last, box) {
  const chooser = menu([...choices, [OTHER, _("Other")]], last[name], { name, onchange });
  function onchange() {
    box.hidden = box.disabled = chooser.value !== OTHER;
  }
  Object.assign(box, { name: `${name}_text`, required: true, value: last[`${name}_text`] ?? "" });
  onchange();
  return [chooser, box];
}

function sizeField({ sizes }, last) {
  const box = html("input", { placeholder: "15x11", "aria-label": _("Size") });
  const choices = sizes.map((size) => [size, `${size}×${size}`]);
  return sizes.length > 0 && field(_("Size"), menuOrText("size", choices, last, box));
}

function rulesField({ rules, takes_rules_text }, last) {
  const named = Object.entries(rules);
  if (!takes_rules_text)
    return named.length > 1 && field(_("Rules"), menu(named, last.rules, { name: "rules" }));
  const words = _("Paste a rules string");
  const box = html("textarea", { placeholder: words, "aria-label": words, spellcheck: "false" });
  const made = field(_("Rules"), menuOrText("rules", named, last, box));
  made.classList.add("broad");
  return made;
}

function handicapField({ handicaps }, last) {
  const choices = handicaps.map((stones) => [stones, stones || _("None")]);
  const chooser = menu(choices, last.handicap, { name: "handicap" });
  return handicaps.length > 0 && field(_("Handicap"), chooser);
}

function komiField({ has_komi }, last) {
  const attributes = { type: "number", step: 0.5, placeholder: _("By the rules") };
  const box = html("input", { name: "komi", value: last.komi, ...attributes });
  return has_komi && field(_("Komi"), box);
}

/**
 * For a grid of `.fields`. `games` are those of /api/about, and `last` is the form as it was last
 * sent, which serves only its own game. `onGame` hears of each game that is chosen, the first too.
 */
export function termFields(games, last = {}, onGame = () => {}) {
  const terms = html("div.in-place");
  const first = games.find(({ name }) => name === last.game) ?? games[0];
  function choose(game) {
    const own = game.name === last.game ? last : {};
    put(
      terms,
      [sizeField, rulesField, handicapField, komiField].map((make) => make(game, own)),
    );
    onGame(game);
  }
  const choice = (game) => {
    const attributes = { type: "radio", name: "game", value: game.name, checked: game === first };
    const radio = html("input", { ...attributes, onchange: () => choose(game) });
    return html("label", {}, radio, game.title);
  };
  choose(first);
  const attributes = { role: "radiogroup", "aria-label": _("Game") };
  return [html("div.segments.broad", attributes, games.map(choice)), terms];
}

export const numberIn = (text) => (text ? Number(text) : null);

/** As a request gives them. */
export function termsOf(form) {
  return {
    game: form.game,
    size: form.size || form.size_text || null,
    rules: form.rules || form.rules_text?.trim() || null,
    handicap: numberIn(form.handicap),
    komi: numberIn(form.komi),
  };
}

export function clockField(last = {}) {
  const examples = CLOCKS.map((value) => html("option", { value }));
  const list = html("datalist", { id: "clock-choices" }, examples);
  const attributes = { list: list.id, autocomplete: "off", placeholder: _("None") };
  return [
    field(_("Clock"), [html("input", { name: "clock", value: last.clock, ...attributes }), list]),
    html(
      "small.faint.broad",
      {},
      _(
        "30m is absolute time, 5m+3s Fischer, 10m+5x30s byo-yomi, 10m+25/5m Canadian and 600 30/3 3i OpenTafl's.",
      ),
    ),
  ];
}

/** The level and the line-up. They are filled in when the server has loaded the game's modules. */
export function engineFields(game, last) {
  const levels = Array.from({ length: FULL_STRENGTH }, (_none, at) => [at + 1, at + 1]);
  [levels[0][1], levels[FULL_STRENGTH - 1][1]] = [_("1 (beginner)"), _("10 (full strength)")];
  const level = menu(levels, last.level ?? FULL_STRENGTH, { name: "level" });
  const lineup = menu([], "", { name: "lineup" });
  request("GET", `lineups/${encodeURIComponent(game.name)}`).then((lineups) => {
    const chosen = last.game === game.name && last.lineup;
    const option = ({ name }, at) => new Option(name, at ? name : "", false, name === chosen);
    lineup.append(...lineups.map(option));
    lineup.onchange = () => (level.disabled = !lineups[lineup.selectedIndex].has_levels);
    lineup.onchange();
  });
  return [field(_("Level"), level), field(_("Line-up"), lineup)];
}
