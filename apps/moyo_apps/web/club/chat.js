// Lines of chat, and the box to add one.

import { html, put } from "../dom.js";
import { _ } from "../words.js";

const LINES_KEPT = 200;
const LONGEST_LINE = 500;

function lineOf({ from, to, text }) {
  const who = html("strong", {}, to ? `${from} → ${to}` : from);
  return html("li", { class: to && "private" }, who, " ", html("bdi", {}, text));
}

/** `say` takes the text, and may be refused. */
export function chatBox(say) {
  const list = html("ul", { role: "log" });
  const label = _("Say something");
  const attributes = { placeholder: label, "aria-label": label, autocomplete: "off" };
  const box = html("input", { ...attributes, maxlength: LONGEST_LINE, required: true });
  async function onsubmit(event) {
    event.preventDefault();
    await say(box.value);
    box.value = "";
  }
  function add(lines) {
    const isAtEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 1;
    list.append(...lines.map(lineOf));
    while (list.children.length > LINES_KEPT) list.firstChild.remove();
    if (isAtEnd) list.scrollTop = list.scrollHeight;
  }
  return {
    element: html("div.chat", {}, list, html("form", { onsubmit }, box)),
    add,
    show: (lines) => (put(list), add(lines)),
  };
}
