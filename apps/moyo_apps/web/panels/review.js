// The review of a whole game: its progress, the costliest mistakes, and the notable moves.

import { gamePath } from "../api.js";
import { button, html, put, refill } from "../dom.js";
import { _, language } from "../words.js";
import { pieceIcon } from "./players.js";
import { claimRows, showing } from "./why.js";

export function review(table) {
  const element = html("div.review");
  const progress = html("progress", { "aria-label": _("Review") });
  const refusal = html("div");
  const call = table.latest((reason) => put(refusal, reason));
  let found = null;

  async function start() {
    progress.removeAttribute("value");
    put(refusal);
    refill(
      element,
      html(
        "div.buttons",
        {},
        progress,
        button(_("Stop"), () => call(null), { "data-key": "review" }),
      ),
    );
    try {
      found = await call("review");
    } finally {
      show();
    }
  }

  const goTo = ({ node }) => table.travel(() => table.tree.get(node));

  function mistake(each) {
    const { pieces, mover } = each.better ?? {};
    const isHere = each.node === table.state.node;
    const scene = () => pieces && { pieces, last: null, line: { moves: each.line, side: mover } };
    const row = showing(
      table,
      scene,
      [html("strong", {}, each.title), html("span", {}, each.verdict)],
      () => goTo(each),
    );
    row.dataset.key = `mistake ${each.node}`;
    return [
      row,
      isHere &&
        each.better &&
        html("div.verdict", {}, html("h4", {}, each.better.title), claimRows(table, each.better)),
    ];
  }

  function event(each, at) {
    const content = [html("strong", {}, each.title), html("span", {}, each.words)];
    return button(content, () => goTo(each), { class: "row", "data-key": `event ${at}` });
  }

  function summary({ agreed, moves, mistakes }, at) {
    const words = _("{agreed} of {moves} moves were Moyo's choice. Mistakes: {mistakes}", {
      agreed,
      moves,
      mistakes,
    });
    return html("p.summary", {}, pieceIcon(table, at + 1), words);
  }

  function show() {
    const href = `/api/${gamePath(table.id)}/record?reviewed=true&lang=${language}`;
    const buttons = [
      button(_("Review the game"), start, { "data-key": "review" }),
      found && html("a.button", { href, download: true }, _("Download with the review")),
    ];
    const sections = Object.entries(Object.groupBy(found?.events ?? [], ({ section }) => section));
    table.mistakes = new Set(found?.mistakes.map(({ node }) => node));
    refill(
      element,
      html("div.buttons", {}, buttons),
      refusal,
      found?.sides.map(summary),
      found?.mistakes.length > 0 && [
        html("h4", {}, _("The costliest mistakes")),
        found.mistakes.map(mistake),
      ],
      sections.map(([section, events]) => [html("h4", {}, section), events.map(event)]),
    );
    table.emit("reviewed");
  }

  table.on("review", ({ done, total }) => Object.assign(progress, { max: total, value: done }));
  table.on("moved", () => found && !progress.isConnected && show());
  table.call("last_review").then((earlier) => ((found = earlier), show()));
  return element;
}
