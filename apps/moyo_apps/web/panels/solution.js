// The game's solver, put to the whole position.

import { button, html, put, refill, spinner } from "../dom.js";
import { _ } from "../words.js";
import { showing } from "./why.js";

export function solution(table) {
  const element = html("div", { "aria-live": "polite" });
  const call = table.latest(offer);

  function offer(...content) {
    const attributes = { "data-key": "solve", disabled: table.state.over };
    const solve = button(_("Solve this position"), start, attributes);
    refill(element, html("div.buttons", {}, solve), content);
  }

  async function start() {
    const stop = button([spinner(), _("Stop")], reset, { "data-key": "solve" });
    refill(element, html("div.buttons", {}, stop));
    const { words, proved, line } = await call("solve");
    const scene = () => ({ line: { moves: line, side: table.state.to_move } });
    const card = html(
      "div.verdict",
      {},
      html("h3", {}, _("Solution"), proved && html("span.tag.proved", {}, _("proved"))),
      html("p", {}, words),
      line.length > 0 &&
        showing(table, scene, html("span.faint", {}, line.join(" ")), () => table.playLine(line)),
    );
    put(element, card);
  }

  function reset() {
    call(null);
    offer();
  }

  table.on("moved", reset);
  return element;
}
