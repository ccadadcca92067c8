// A click on a group gives its verdict with each side moving first, and a proof to step through.

import { button, html, iconButton, put, refill } from "../dom.js";
import { _ } from "../words.js";
import { pieceIcon } from "./players.js";

export function lifeAndDeath(table) {
  const element = html("div", { "aria-live": "polite" });
  const call = table.latest();

  function close() {
    call(null);
    if (table.tool?.takeKey) table.use(null);
    table.lay("group", null);
    put(element, html("p.faint", {}, _("Click a group to read whether it lives.")));
  }

  function show(...content) {
    const heading = html("h3", {}, _("Life and death"), iconButton("close", _("Close"), close));
    if (!element.querySelector(".verdict")) put(element, html("div.verdict"));
    refill(element.firstChild, heading, content);
  }

  async function read(point) {
    table.emit("choose", "analysis");
    const found = [];
    const verdicts = () => {
      table.use(null);
      table.lay("group", {
        marks: Object.fromEntries(
          (found[0]?.target ?? [point]).map((stone) => [stone, "triangle"]),
        ),
      });
      show(
        found.map((solution) => verdict(point, solution, verdicts)),
        found.length < 2 && html("i.spinner"),
      );
    };
    verdicts();
    for (const side of [table.state.to_move, 3 - table.state.to_move]) {
      found.push({ side, ...(await call("solve", { target: [point], side }).catch(fail)) });
      verdicts();
    }
  }

  function fail(error) {
    element.querySelector(".spinner")?.remove();
    throw error;
  }

  function verdict(point, { side, words, proved, line }, back) {
    async function open() {
      show(html("i.spinner"));
      step(
        [(await call("solve", { target: [point], side, with_tree: true }).catch(fail)).tree],
        back,
      );
    }
    return [
      html(
        "h4",
        {},
        pieceIcon(table, side),
        _("{side} first", { side: table.sides[side - 1] }),
        proved && html("span.tag.proved", {}, _("proved")),
      ),
      html("p", {}, words),
      line.length > 0 &&
        html("div.buttons", {}, button(_("Step through"), open, { "data-key": `open ${side}` })),
    ];
  }

  /** `path` leads from the problem to the node shown. */
  function step(path, back) {
    const node = path.at(-1);
    const onward = (child) => child && step([...path, child], back);
    const retreat = () => path.length > 1 && step(path.slice(0, -1), back);
    const keys = { ArrowRight: () => onward(node.children[0]), ArrowLeft: retreat };
    const landing = (each) => table.look.landing(each.move);
    table.use({
      pick: (point) => onward(node.children.find((child) => landing(child) === point)),
      takeKey: (key) => key in keys && (keys[key](), true),
    });
    const numbered = path.slice(1).map((each, at) => [landing(each), String(at + 1)]);
    const lettered = node.children.map((child, at) => [
      landing(child),
      String.fromCharCode(97 + at),
    ]);
    const labels = Object.fromEntries([
      ...numbered.filter(([point]) => point in node.pieces),
      ...lettered,
    ]);
    table.lay("group", { pieces: node.pieces, labels, last: null, alone: true });
    const choice = (child, at) =>
      button(
        [pieceIcon(table, child.side), `${lettered[at][1]} ${child.move}`],
        () => onward(child),
        { "data-key": `step ${at}` },
      );
    show(
      html(
        "p",
        {},
        node.comment ||
          path
            .slice(1)
            .map((each) => each.move)
            .join(" "),
      ),
      html(
        "div.buttons",
        {},
        iconButton("back", _("Back"), retreat, { "data-key": "back", disabled: path.length < 2 }),
        node.children.map(choice),
        button(_("Done"), back),
      ),
    );
  }

  table.on("piece", read);
  table.on("moved", close);
  table.on("tab", (name) => name !== "analysis" && close());
  return element;
}
