// A line for a game, a challenge or a person.

import { html, icon } from "../dom.js";
import { _, when } from "../words.js";

export const tag = (words) => html("span.tag", {}, words);

export function termsInWords(about, terms) {
  const game = about.games.find(({ name }) => name === terms.game);
  const hasChoice = game.takes_rules_text || Object.keys(game.rules).length > 1;
  return [
    game.title,
    game.sizes.length > 0 && `${terms.width}×${terms.height}`,
    hasChoice && (game.rules[terms.rules] ?? _("Own rules")),
    game.has_komi && _("Komi {points}", { points: terms.komi }),
    terms.handicap > 0 && _("Handicap {stones}", { stones: terms.handicap }),
    terms.from_position && _("From a position"),
    terms.clock || _("No clock"),
    terms.rated && _("Rated"),
  ]
    .filter(Boolean)
    .join(" · ");
}

export function row(title, detail, entry, ...more) {
  const lock = entry.protected && html("span", { title: _("It takes a password") }, icon("lock"));
  const words = [html("strong", {}, title, lock), html("small.faint", {}, detail)];
  return html("div.entry", {}, html("div", {}, words), more);
}

export function gameRow(about, entry) {
  const [first, second] = entry.players;
  const detail = [termsInWords(about, entry.terms), entry.result && when(entry.began)];
  const line = row(
    _("{first} vs {second}", { first, second }),
    detail.filter(Boolean).join(" · "),
    entry,
    entry.tournament && tag(_("Tournament")),
    entry.result && html("b", {}, entry.result),
  );
  return html("a.plain-link", { href: `#/table/${entry.table}` }, line);
}

export const ratingIn = ({ elo, provisional }) => `${elo}${provisional ? "?" : ""}`;

/** `rows` are lists of cells. */
export function grid(headings, rows) {
  const line = (cell, cells) =>
    html(
      "tr",
      {},
      cells.map((content) => html(cell, {}, content)),
    );
  const body = rows.map((cells) => line("td", cells));
  return html("div.scrolls", {}, html("table", {}, line("th", headings), body));
}
