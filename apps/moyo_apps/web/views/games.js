// The first page: the saved games, and the ways to start one.

import { gamePath, request } from "../api.js";
import { boardFor } from "../board.js";
import { button, dialog, html, iconButton, problem, put } from "../dom.js";
import { _, when } from "../words.js";
import { askForGame, askForStudy } from "./new-game.js";
import { openRecord } from "./records.js";

function confirmDeletion(game, card) {
  const submit = async () => (await request("DELETE", gamePath(game.id)), card.remove());
  dialog(_("Delete this game?"), html("p", {}, _("This cannot be undone.")), {
    action: _("Delete"),
    cancel: _("Cancel"),
    submit,
  });
}

function titleOf({ players, sides, seats }) {
  const [first, second] = players.map((name, at) => name || sides[at]);
  if (players.some(Boolean)) return _("{first} vs {second}", { first, second });
  return seats.length ? _("Two players") : _("Study");
}

async function cardOf(game) {
  const remove = iconButton("bin", _("Delete"), () => confirmDeletion(game, card));
  const card = html("li.card.saved");
  if (game.error) return put(card, problem(game.error), remove);
  const board = await boardFor(game, { small: true });
  board.show({ pieces: game.pieces });
  const title = titleOf(game);
  const facts = [game.title, ...game.terms].join(" · ");
  const words = [
    html("strong", { title }, title),
    html("span", { title: facts }, facts),
    html("span", {}, _("Moves: {count}", { count: game.moves })),
    html("small.faint", {}, when(game.changed)),
  ];
  const result = game.result && html("b", { title: game.result.words }, game.result.text);
  return put(
    card,
    html("a", { href: `#/game/${encodeURIComponent(game.id)}` }, board.element, words, result),
    remove,
  );
}

export async function showGames(page, about) {
  const onchange = ({ target }) =>
    openRecord(target.files[0], target.files[0].name).finally(() => (target.value = ""));
  const chooser = html("input", { type: "file", hidden: true, onchange });
  const start = (title, detail, onclick, kind = "") =>
    button([html("strong", {}, title), html("span", {}, detail)], onclick, {
      class: `start ${kind}`,
    });
  const [list, footer] = [html("ul.shelf"), html("p.centred")];

  async function addPage() {
    const { total, games } = await request("GET", "games", undefined, {
      start: list.children.length,
    });
    list.append(...(await Promise.all(games.map(cardOf))));
    const none = html("span.faint", {}, _("Games are saved as you play, and listed here."));
    put(footer, total ? total > list.children.length && button(_("Show more"), addPage) : none);
  }

  put(
    page,
    html(
      "div.starts",
      {},
      start(
        _("New game"),
        _("Play Moyo, take moves back, and ask why."),
        () => askForGame(about),
        "primary",
      ),
      start(_("Open a record"), _("Or drop or paste one anywhere."), () => chooser.click()),
      start(_("New study"), _("Set up a position and study it."), () => askForStudy(about)),
    ),
    chooser,
    html("h1", {}, _("Saved games")),
    list,
    footer,
  );
  await addPage();
}
