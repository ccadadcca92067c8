// The server's API, as docs/protocols/workbench.md describes it.

import { _, language } from "./words.js";

const RECONNECT_MILLISECONDS = 700;
const FIRST_REFUSAL = 4000; // a WebSocket closed with such a code is not tried again

export class Refusal extends Error {
  /** `kind` is the name of the server's error. */
  constructor(message, kind = "") {
    super(message);
    this.kind = kind;
  }
}
/** A call whose answer no longer matters. */
export class Dropped extends Error {}

export const request = async (...given) => (await respond(...given)).json();

async function respond(method, path, body, query = {}) {
  const isJson = body !== undefined && !(body instanceof Blob);
  const options = isJson
    ? { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } }
    : { body };
  const address = `/api/${path}?${new URLSearchParams({ lang: language, ...query })}`;
  const response = await fetch(address, { method, ...options }).catch(() => {
    throw new Refusal(_("The server does not answer."));
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({ error: response.statusText }));
  throw new Refusal(refusal.error, refusal.kind);
}

export const gamePath = (id) => `games/${encodeURIComponent(id)}`;

/** A game's record as a file, in its usual format unless a suffix names another. */
export async function recordOf(path, suffix = "") {
  return (await respond("GET", `${path}/record`, undefined, { suffix })).blob();
}

/** A WebSocket. After a break it connects again, and the server starts afresh. */
export class Connection {
  #socket;
  #calls = new Map();
  #next = 0;
  #closed = false;
  #lastError = "";

  constructor(path, onEvent) {
    this.address = `${location.origin.replace("http", "ws")}/api/${path}?lang=${language}`;
    this.onEvent = onEvent;
    this.#open();
  }

  /** An aborted `signal` cancels the call. */
  call(name, given = {}, signal = null) {
    return new Promise((resolve, reject) => {
      if (this.#socket.readyState !== WebSocket.OPEN)
        throw new Refusal(_("The server does not answer."));
      const id = this.#next++;
      this.#calls.set(id, { resolve, reject });
      this.#send({ id, call: name, arguments: given });
      signal?.addEventListener("abort", () => {
        if (this.#calls.delete(id)) this.#send({ id, call: "cancel" });
        reject(new Dropped());
      });
    });
  }

  close() {
    this.#closed = true;
    this.#socket.close();
  }

  #send(message) {
    this.#socket.send(JSON.stringify(message));
  }

  #open() {
    if (this.#closed) return;
    this.#socket = new WebSocket(this.address);
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = ({ code }) => {
      for (const { reject } of this.#calls.values()) reject(new Dropped());
      this.#calls.clear();
      if (this.#closed) return;
      this.onEvent({
        event: code < FIRST_REFUSAL ? "offline" : "refused",
        reason: this.#lastError,
      });
      if (code < FIRST_REFUSAL) setTimeout(() => this.#open(), RECONNECT_MILLISECONDS);
    };
  }

  #receive(message) {
    if (message.event === "error") this.#lastError = message.error;
    if (message.event) return this.onEvent(message);
    const call = this.#calls.get(message.id);
    this.#calls.delete(message.id);
    if ("error" in message) call?.reject(new Refusal(message.error, message.kind));
    else call?.resolve(message.reply);
  }
}
