// The lobby: challenges, games, tournaments and ratings, with who is here and their chat.

import { request } from "../api.js";
import { button, dialog, faint, html, iconButton, menu, put, refill, spinner } from "../dom.js";
import { _, count } from "../words.js";
import { chatBox } from "./chat.js";
import { askForEngine, askToChallenge, askToOrganise, withPassword } from "./forms.js";
import { gameRow, grid, ratingIn, row, tag, termsInWords } from "./rows.js";
import { tournamentCard } from "./tournaments.js";

const ROWS = 50; // of each list; the filter finds the rest

class Lobby {
  lists = { people: {}, tables: {}, offers: {}, tournaments: {} };
  tab = sessionStorage["lobby tab"] ?? "play";
  body = html("div.entries", { role: "tabpanel" });
  people = html("div.entries.people");
  #drawn = new WeakMap();

  constructor(about, session) {
    Object.assign(this, { about, session });
    const games = [["", _("All games")], ...about.games.map(({ name, title }) => [name, title])];
    const [label, oninput] = [_("A player's name"), () => this.choose(this.tab)];
    this.game = menu(games, "", { "aria-label": _("Game"), oninput });
    this.name = html("input", { type: "search", placeholder: label, "aria-label": label, oninput });
    const titles = {
      play: _("Play"),
      tournaments: _("Tournaments"),
      finished: _("Past games"),
      ratings: _("Ratings"),
    };
    const head = ([name, title]) =>
      button(title, () => this.choose(name), { role: "tab", id: `${name}-tab` });
    this.heads = Object.entries(titles).map(head);
  }

  hear(event) {
    for (const [name, shown] of Object.entries(this.lists)) {
      if (event.whole) this.lists[name] = event[name];
      else
        for (const [key, entry] of Object.entries(event[name]))
          entry ? (shown[key] = entry) : delete shown[key];
    }
    this.show();
  }

  choose(tab) {
    this.tab = sessionStorage["lobby tab"] = tab;
    for (const head of this.heads) head.ariaSelected = head.id === `${tab}-tab`;
    if (tab === "finished") this.#fetch(this.#finished());
    else if (tab === "ratings") this.#fetch(this.#ratings());
    this.show();
  }

  show() {
    if (this.tab === "play") this.#fill(this.body, this.#play());
    if (this.tab === "tournaments") this.#fill(this.body, this.#tournaments());
    const people = Object.values(this.lists.people).filter(({ name }) => this.#isWanted([name]));
    people.sort((one, other) => one.name.localeCompare(other.name));
    const title = _("Here: {count}", { count: count(Object.keys(this.lists.people).length) });
    this.#fill(this.people, [html("h2", {}, title), some(people, (each) => this.#person(each))]);
  }

  /** Only if it has changed, or a busy lobby would take buttons from under the pointer. */
  #fill(element, content) {
    const draft = html("div", {}, content);
    if (this.#drawn.get(element) !== draft.innerHTML) {
      this.#drawn.set(element, draft.innerHTML);
      refill(element, [...draft.childNodes]);
    }
  }

  async #fetch(coming) {
    this.latest = coming;
    const content = await coming;
    if (this.latest === coming && ["finished", "ratings"].includes(this.tab))
      this.#fill(this.body, content);
  }

  #isWanted(names, terms = null) {
    const [game, typed] = [this.game.value, this.name.value.trim().toLowerCase()];
    const isOfGame = !terms || !game || terms.game === game;
    return isOfGame && names.some((name) => name.toLowerCase().includes(typed));
  }

  #play() {
    const { about, session, lists } = this;
    if (!session.you) return html("p", {}, spinner(), " ", _("The server does not answer."));
    const direct = session.you.offers.filter(({ to }) => to);
    const open = Object.values(lists.offers).filter((x) => this.#isWanted([x.from], x.terms));
    const live = Object.values(lists.tables).filter((x) => this.#isWanted(x.players, x.terms));
    const game = (entry) => gameRow(about, entry);
    return [
      session.you.tables.length > 0 && [
        html("h2", {}, _("Your games")),
        session.you.tables.map(game),
      ],
      html("h2", {}, _("Challenges")),
      some([...direct, ...open], (each) => this.#offer(each), _("Nobody is waiting for a game.")),
      html("h2", {}, _("Being played")),
      some(live.reverse(), game, _("No game is being played.")),
    ];
  }

  #offer(entry) {
    const { offer, from, to, side, terms } = entry;
    const { about, session } = this;
    const call = (name, more) => session.call(name, { offer, ...more });
    const control = (label, onclick, more) =>
      button(label, onclick, { "data-key": `${label} ${offer}`, ...more });
    const accept = () => withPassword(to ? {} : entry, (password) => call("accept", { password }));
    const isOwn = from === about.you.name;
    const sides = about.games.find(({ name }) => name === terms.game).sides;
    const rating = this.lists.people[from]?.ratings[terms.game];
    const title = [to ? `${from} → ${to}` : from, rating && ` (${ratingIn(rating)})`];
    const own = side && _("{name} plays {side}", { name: from, side: sides[side - 1] });
    return row(title, [termsInWords(about, terms), own].filter(Boolean).join(" · "), entry, [
      !isOwn && control(_("Accept"), accept, { class: "primary" }),
      (isOwn || to) && control(isOwn ? _("Withdraw") : _("Decline"), () => call("decline")),
    ]);
  }

  #person(person) {
    const { about, session } = this;
    const { name, guest, bot, playing, ratings } = person;
    const rating = ratings[this.game.value] ?? (!this.game.value && Object.values(ratings)[0]);
    const box = html("input", { name: "text", required: true, "aria-label": _("Say something") });
    const submit = ({ text }) => session.call("say", { text, to: name });
    const title = _("Message {name}", { name });
    const whisper = () => dialog(title, box, { action: _("Send"), cancel: _("Cancel"), submit });
    const challenge = () => askToChallenge(about, session, { person });
    return html(
      "div.entry",
      {},
      html("span", {}, name, " ", rating && html("small.faint", {}, ratingIn(rating))),
      bot ? tag(_("Bot")) : guest && tag(_("Guest")),
      playing.length > 0 && html("a.tag", { href: `#/table/${playing[0]}` }, _("Playing")),
      name !== about.you.name && [
        iconButton("speech", title, whisper, { "data-key": `message ${name}` }),
        iconButton("flag", _("Challenge {name}", { name }), challenge, {
          "data-key": `to ${name}`,
        }),
      ],
    );
  }

  #tournaments() {
    const namesIn = (entry) => [entry.name, ...entry.standings.map(({ name }) => name)];
    const found = Object.values(this.lists.tournaments).reverse();
    return some(
      found.filter((entry) => this.#isWanted(namesIn(entry), entry.terms)),
      (entry) => tournamentCard(this.about, this.session, entry),
      _("There are no tournaments."),
    );
  }

  async #finished(earlier = []) {
    const query = { game: this.game.value, player: this.name.value.trim(), count: ROWS };
    if (earlier.length) query.before = earlier.at(-1).table;
    const more = await request("GET", "club/games", undefined, query);
    const games = [...earlier, ...more];
    return [
      games.length ? games.map((entry) => gameRow(this.about, entry)) : faint(_("Nothing yet.")),
      more.length === ROWS && button(_("Show more"), () => this.#fetch(this.#finished(games))),
    ];
  }

  #ratings() {
    const ranking = async ({ name, title }) => {
      const ranked = await request("GET", `club/ratings/${encodeURIComponent(name)}`);
      const rows = ranked.map((each, at) => [at + 1, each.name, ratingIn(each), each.games]);
      const wanted = rows.filter(([, player]) => this.#isWanted([player]));
      const headings = ["", _("Player"), _("Rating"), _("Games played")];
      return [
        html("h2", {}, title),
        wanted.length ? grid(headings, wanted) : faint(_("Nothing yet.")),
      ];
    };
    const games = this.about.games.filter(({ name }) => name === (this.game.value || name));
    return Promise.all(games.map(ranking));
  }
}

function some(entries, show, none = "") {
  const rest = entries.length - ROWS;
  return [
    entries.length ? entries.slice(0, ROWS).map(show) : faint(none),
    rest > 0 && faint(_("Search to see the other {count}.", { count: count(rest) })),
  ];
}

export function showLobby(page, about, session, leaving) {
  const lobby = new Lobby(about, session);
  const chat = chatBox((text) => session.call("say", { text }));
  const start = (title, ask, kind) => button(title, () => ask(about, session), { class: kind });
  const showTournaments = () => lobby.choose("tournaments");
  const starts = [
    start(_("Offer a game"), askToChallenge, "primary"),
    start(_("Play Moyo"), askForEngine),
    start(_("Open a tournament"), (...given) => askToOrganise(...given, showTournaments)),
  ];
  const lists = [
    html("div", { role: "tablist" }, lobby.heads),
    html("div.filter", {}, lobby.game, lobby.name),
    lobby.body,
  ];
  page.className = "lobby";
  put(
    page,
    html("div", {}, html("div.buttons", {}, starts), html("section.card.tabs", {}, lists)),
    html("div", {}, html("section.card", {}, lobby.people), html("section.card", {}, chat.element)),
  );
  function hear(event) {
    lobby.hear(event);
    if (!event.whole) return chat.add(event.chat);
    chat.show([...event.chat, ...session.whispers].sort((one, other) => one.at - other.at));
  }
  session.on("lobby", hear, leaving);
  session.on("chat", (line) => line.to && chat.add([line]), leaving);
  session.on("you offline", () => lobby.show(), leaving);
  session.whenConnected(() => session.call("lobby"), leaving);
  leaving.addEventListener("abort", () => session.you && session.call("lobby", { on: false }));
  lobby.choose(lobby.tab);
}
