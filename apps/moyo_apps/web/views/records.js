// Opening a record, and choosing a game from a collection.

import { request } from "../api.js";
import { button, dialog, faint, html, notice, put } from "../dom.js";
import { _, count } from "../words.js";
import { enter } from "./new-game.js";

const ROWS = 100; // of a collection, at a time

export async function openRecord(content, name = "", which = { choose: true }) {
  const { id, games, notices } = await request("POST", "records", content, { name, ...which });
  if (notices.length) notice(notices.join("\n"), "problem");
  if (games) chooseGame(games, (number) => openRecord(content, name, { number }));
  else enter(id);
}

const untitled = (moves) => (moves ? _("Untitled game") : _("Position"));

function chooseGame(games, open) {
  const entries = games.map(({ players: [first, second], moves, result }, at) => ({
    number: at + 1,
    title: first || second ? _("{first} vs {second}", { first, second }) : untitled(moves),
    detail: result ?? (moves > 0 && _("Moves: {count}", { count: moves })),
  }));
  const row = ({ number, title, detail }) =>
    button(
      [
        html("span.figure", {}, number),
        html("span", {}, title),
        detail && html("span.tag", {}, detail),
      ],
      () => open(number),
      { class: "row" },
    );
  function oninput() {
    const words = search.value.toLowerCase().split(/\s+/);
    const found = entries.filter(({ number, title }) =>
      words.every((word) => word === String(number) || title.toLowerCase().includes(word)),
    );
    const rest = found.length - ROWS;
    const more = rest > 0 && faint(_("Search to see the other {count}.", { count: count(rest) }));
    put(list, found.slice(0, ROWS).map(row), more);
  }
  const label = _("A player's name, or a game's number");
  const onkeydown = (event) =>
    event.key === "Enter" && (event.preventDefault(), list.querySelector("button")?.click());
  const attributes = { type: "search", placeholder: label, "aria-label": label };
  const search = html("input", { ...attributes, oninput, onkeydown });
  const list = html("div.collection");
  oninput();
  dialog(_("Choose a game"), [search, list], { cancel: _("Cancel") });
}

/** On every page, a record can be dropped or pasted. */
export function acceptRecords() {
  const hover = (isOver) => document.body.classList.toggle("dropping", isOver);
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  addEventListener("dragover", (event) => hasFiles(event) && (event.preventDefault(), hover(true)));
  addEventListener("dragleave", () => hover(false));
  addEventListener("drop", async (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    hover(false);
    for (const file of [...event.dataTransfer.files]) await openRecord(file, file.name);
  });
  addEventListener("paste", (event) => {
    if (event.target.closest?.("input, textarea")) return;
    const [file, text] = [event.clipboardData.files[0], event.clipboardData.getData("text")];
    if (file) openRecord(file, file.name);
    // The byte order mark says that this is UTF-8 now, whatever the record declares.
    else if (text.trim()) openRecord(new Blob(["\ufeff", text]));
  });
}
