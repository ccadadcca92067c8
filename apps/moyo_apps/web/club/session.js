// This page's membership of the game server: one connection, kept as the views change.
// docs/protocols/server.md describes the calls and the events.

import { Connection, request } from "../api.js";
import { notice } from "../dom.js";
import { _ } from "../words.js";

const PRIVATE_LINES = 50;
let current = null;

export const enterTable = (number) => (location.hash = `#/table/${number}`);

/** The session of whoever has logged in, or null. */
export function sessionOf(about) {
  if (about.you && !current) current = new Session();
  return current;
}

/** After a login or a logout, the page starts afresh at this address. */
export function startOver(hash = location.hash) {
  history.replaceState(null, "", hash);
  location.reload();
}

class Session extends EventTarget {
  you = null; // the latest event of that name; null while the connection is down
  isPaused = false; // while the server cannot save
  whispers = []; // private lines of chat
  isPlaying = () => false; // whether the view in front is one of this member's live games
  #tables = null;
  #offers = new Set();

  constructor() {
    super();
    this.connection = new Connection("club/socket", (event) => this.#receive(event));
  }

  call(name, given) {
    return this.connection.call(name, given);
  }

  /** Hear events with these names until the signal is aborted. */
  on(names, listener, signal) {
    for (const name of names.split(" "))
      this.addEventListener(name, ({ detail }) => listener(detail), { signal });
  }

  /** Now if the connection is up, and each time that it comes up again. */
  whenConnected(action, signal) {
    this.on("connected", action, signal);
    if (this.you) action();
  }

  #emit(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }

  #receive(event) {
    const wasDown = !this.you;
    if (event.event === "you") this.#hearOfSelf((this.you = event));
    else if (event.event === "offline") this.you = null;
    else if (event.event === "refused") this.#leave(event.reason);
    else if (event.event === "trouble" && event.paused)
      notice(_("The server cannot save just now, so games are paused."), "problem");
    else if (event.event === "declined" && event.by)
      notice(_("{name} has declined your challenge.", { name: event.by }));
    else if (event.event === "chat" && event.to) {
      this.whispers = [...this.whispers, event].slice(-PRIVATE_LINES);
      if (event.from !== this.you.name) notice(`${event.from}: ${event.text}`);
    }
    if (["trouble", "offline"].includes(event.event)) this.isPaused = Boolean(event.paused);
    if (wasDown && this.you) this.#emit("connected");
    this.#emit(event.event, event);
  }

  /** A clock may be running, so a game that has just begun comes to the front. */
  #hearOfSelf({ name, tables, offers }) {
    const begun = tables.find(({ table }) => this.#tables && !this.#tables.has(table));
    this.#tables = new Set(tables.map(({ table }) => table));
    if (begun && this.isPlaying()) notice(_("Another game of yours has begun."));
    else if (begun) enterTable(begun.table);
    for (const { offer, from, to } of offers)
      if (to === name && !this.#offers.has(offer))
        notice(_("{name} challenges you. Answer in the lobby.", { name: from }));
    this.#offers = new Set(offers.map(({ offer }) => offer));
  }

  async #leave(reason) {
    if ((await request("GET", "about")).you) notice(reason, "problem");
    else startOver();
  }
}
