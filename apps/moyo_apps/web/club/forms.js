// The forms that offer a game, take on an engine, or open a tournament.

import { Refusal, recordOf } from "../api.js";
import { dialog, field, html, menu, put, toggle } from "../dom.js";
import { clockField, engineFields, numberIn, termFields, termsOf } from "../terms.js";
import { _ } from "../words.js";
import { passwordBox } from "./login.js";

const LARGEST_RECORD = 180_000; // bytes, which then fit in one message
const REMEMBERED = "club terms";

async function savedIn(file, moves) {
  if (file.size > LARGEST_RECORD) throw new Refusal(_("That record is too long to send."));
  const bytes = new Uint8Array(await file.arrayBuffer());
  const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return { name: file.name ?? "", content, moves };
}

async function wishIn(form, start) {
  const file = start?.file ?? (form.record?.size ? form.record : null);
  const saved = file && (await savedIn(file, start?.moves ?? numberIn(form.moves)));
  const terms = saved ? { game: start?.game ?? form.game, saved } : termsOf(form);
  return { ...terms, clock: form.clock || null, rated: Boolean(form.rated) };
}

function positionFields() {
  const moves = html("input", { name: "moves", type: "number", min: 0, placeholder: _("All") });
  const fields = [
    field(_("Record"), html("input", { name: "record", type: "file" })),
    field(_("Up to move"), moves),
  ];
  const summary = html("summary", {}, _("Start from a saved position"));
  return html("details.broad", {}, summary, html("div.fields", {}, fields));
}

function sideField(game, last) {
  const sides = [["", _("Random")], ...game.sides.map((side, at) => [at + 1, side])];
  return field(_("You play"), menu(sides, last.side, { name: "side" }));
}

const passwordField = () =>
  field(_("Password"), passwordBox("password", "new-password", { placeholder: _("None") }));

const ratedField = (you) => !you.guest && toggle(_("Rated"), { name: "rated", checked: true });

/** `more` gives the fields that depend on the game. `start` is a position that has been chosen. */
function ask(title, about, { more, send, start, only }) {
  const last = JSON.parse(localStorage[REMEMBERED] ?? "{}");
  const own = html("div.in-place");
  const onGame = (game) => put(own, more(game, last));
  const games = about.games.filter(({ name }) => name === (start?.game ?? only ?? name));
  const terms = termFields(games, last, onGame);
  const fields = [!start && terms, own, !only && [clockField(last), !start && positionFields()]];
  async function submit({ password, record, name, to, ...form }) {
    const wish = await wishIn({ ...form, record }, start);
    await send({ terms: wish, password: password || null }, { ...form, name, to });
    if (!only && !start) localStorage[REMEMBERED] = JSON.stringify(form);
  }
  const content = html("div.fields", {}, fields);
  dialog(title, content, { action: _("Start"), cancel: _("Cancel"), submit });
}

/** To one `person`, or else to the lobby. A program on the text protocol plays only Othello. */
export function askToChallenge(about, session, { person, start } = {}) {
  const title = person ? _("Challenge {name}", { name: person.name }) : _("Offer a game");
  ask(title, about, {
    start,
    only: person?.text ? "othello" : null,
    more: (game, last) => [sideField(game, last), passwordField(), ratedField(session.you)],
    async send(given, form) {
      await session.call("challenge", { ...given, side: numberIn(form.side), to: person?.name });
      if (!session.isPlaying()) location.hash = "#/lobby";
    },
  });
}

export function askForEngine(about, session) {
  ask(_("Play Moyo"), about, {
    more: (game, last) => [sideField(game, last), engineFields(game, last), passwordField()],
    send: (given, { side, lineup, level }) =>
      session.call("challenge_engine", {
        ...given,
        side: numberIn(side),
        lineup: lineup || null,
        level: numberIn(level),
      }),
  });
}

export function askToOrganise(about, session, onOpened) {
  const count = (name, more) => html("input", { name, type: "number", ...more });
  const own = [
    field(_("Tournament name"), html("input", { name: "name", required: true, maxlength: 60 })),
    field(_("Games for each pair"), count("games", { min: 1, value: 2, required: true })),
    field(_("Start when so many enter"), count("entrants", { min: 2, placeholder: _("By hand") })),
    passwordField(),
    ratedField(session.you),
  ];
  ask(_("Open a tournament"), about, {
    more: () => own,
    async send(given, { name, games, entrants }) {
      const plan = { name, games: Number(games), size: numberIn(entrants) };
      await session.call("organise", { ...given, ...plan });
      onOpened();
    },
  });
}

/** From the game at this path, after so many moves. */
export async function askToGoOn(about, session, path, game, moves) {
  askToChallenge(about, session, { start: { file: await recordOf(path), game, moves } });
}

/** `act` takes the password. It is asked for only if the entry is protected. */
export function withPassword(entry, act) {
  if (!entry.protected) return act("");
  const box = field(_("Password"), passwordBox("password", "off", { required: true }));
  const submit = ({ password }) => act(password);
  dialog(_("It takes a password"), box, { action: _("Come in"), cancel: _("Cancel"), submit });
}
