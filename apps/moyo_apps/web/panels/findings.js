// A module's drawing on the board and its advice in words, and a rival's on a second board.

import { Board } from "../board.js";
import { faint, html, put, spinner } from "../dom.js";
import { sceneOf } from "../table.js";
import { _, milliseconds, signed } from "../words.js";
import { showing } from "./why.js";

const ADVICE_SHOWN = 8;

function adviceRows(table, { advice, drawing }) {
  const side = table.state.to_move;
  const row = (moves, ...cells) => showing(table, () => ({ line: { moves, side } }), cells);
  const rated = ({ move, value, why, line }) =>
    row(
      line,
      html("strong", {}, move),
      html("span.figure", {}, signed(value)),
      html("span", {}, why),
    );
  const rows = advice.length
    ? advice.map(rated)
    : drawing.lines.map((moves) => row(moves, html("span", {}, moves.join(" "))));
  return [drawing.text && faint(drawing.text), rows.slice(0, ADVICE_SHOWN)];
}

/** `show(type, rival)` follows one module, or with no type none. */
export function findings(table) {
  const element = html("div.findings");
  const call = table.latest((reason) => put(element, reason));
  const second = new Board(table.board.look, table);
  const captions = [html("figcaption"), html("figcaption")];
  const secondFigure = html("figure", {}, captions[1], second.element);

  function showSecondBoard(isShown) {
    table.boards.classList.toggle("two", isShown);
    if (isShown) {
      table.boards.firstChild.prepend(captions[0]);
      table.boards.append(secondFigure);
      second.show(table.bareScene);
    } else [captions[0], secondFigure].forEach((each) => each.remove());
  }

  async function show(type, rival) {
    call(null);
    table.lay("module", null);
    table.lay("pointed", null);
    showSecondBoard(Boolean(type && rival));
    put(element, type && spinner());
    if (!type) return;
    const found = await call("show", { type, rival: rival || null });
    const rings = found.disagreements;
    const scene = ({ drawing }) => ({ ...sceneOf(drawing, table.state.to_move), rings });
    table.lay("module", scene(found));
    if (!found.rival) return put(element, adviceRows(table, found));
    second.show({ ...table.bareScene, ...scene(found.rival) });
    const sides = [found, found.rival];
    sides.forEach(({ implementation, seconds }, at) =>
      put(captions[at], html("strong", {}, implementation), ` ${milliseconds(seconds)}`),
    );
    const verdict = rings.length
      ? _("Points in dispute, ringed in red: {count}", { count: rings.length })
      : _("Their drawings and advice agree.");
    const lists = sides.map((side) => [
      html("h4", {}, side.implementation),
      adviceRows(table, side),
    ]);
    put(element, html("p", {}, verdict), lists);
  }

  return { element, show };
}
