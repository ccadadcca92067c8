// The fourth panel: the rules in play, in the game's own words, and a key to its special pieces.

import { html } from "../dom.js";
import { _ } from "../words.js";

export function rulesPanel({ rules, kinds, board, title, terms }) {
  const special = Object.entries(kinds).filter(([, { role }]) => role);
  const entry = ([kind, { title }]) => html("li", {}, board.token(kind), title);
  const topic = ([heading, sentences]) =>
    html(
      "section",
      {},
      html("h4", {}, heading),
      html(
        "ul",
        {},
        sentences.map((words) => html("li", {}, words)),
      ),
    );
  const content = [
    html("h3", {}, [title, ...terms].join(" · ")),
    special.length > 0 && html("ul.legend", {}, special.map(entry)),
    Object.entries(rules).map(topic),
  ];
  // It holds no control, so it takes the focus itself to be scrolled by the keys.
  const element = html("div.panel.rules", { role: "tabpanel", tabindex: 0 }, content);
  return { title: _("Rules"), element };
}
