// A click on a group gives its verdict with each side moving first, and a proof to step through.

import { button, faint, html, iconButton, put, refill, spinner } from "../dom.js";
import { _ } from "../words.js";
import { pieceIcon } from "./players.js";

/** Steps through a solution's tree, on the board and through `show`, until another tool is used. */
function walk(table, root, show, end) {
  const path = [root];
  const landing = (node) => table.board.route(node.move).to;
  const onward = (child) => child && (path.push(child), draw());
  const retreat = () => path.length > 1 && (path.pop(), draw());
  const keys = { ArrowRight: () => onward(path.at(-1).children[0]), ArrowLeft: retreat };

  function draw() {
    const [{ pieces, children, comment }, played] = [path.at(-1), path.slice(1)];
    const numbered = played.map((each, at) => [landing(each), String(at + 1)]);
    const lettered = children
      .filter(landing)
      .map((child, at) => [landing(child), String.fromCharCode(97 + at)]);
    const labels = Object.fromEntries([...numbered.filter(([at]) => at in pieces), ...lettered]);
    table.lay("group", { pieces, labels, last: null, alone: true });
    const name = (child) =>
      landing(child) ? `${labels[landing(child)]} ${child.move}` : _("Pass");
    const choice = (child, at) =>
      button([pieceIcon(table, child.side), name(child)], () => onward(child), {
        "data-key": `step ${at}`,
      });
    const back = iconButton("back", _("Back"), retreat, {
      "data-key": "back",
      disabled: !played.length,
    });
    const done = button(_("Done"), () => table.use(null), { "data-key": "done" });
    show(
      played.length > 0 && faint(played.map((each) => each.move).join(" ")),
      comment && html("p", {}, comment),
      html("div.buttons", {}, back, children.map(choice), done),
    );
  }

  table.use({
    pick: (point) => onward(path.at(-1).children.find((child) => landing(child) === point)),
    takeKey: (key) => key in keys && (keys[key](), true),
    end,
  });
  draw();
}

export function lifeAndDeath(table) {
  const card = html("div.verdict");
  const element = html("div", { "aria-live": "polite" });
  const refuse = (reason) => show(found.map(verdict), reason);
  const [callVerdict, callProof] = [table.latest(refuse), table.latest(refuse)];
  let [stone, found, isWalking] = [null, [], false];

  function close() {
    callVerdict(null);
    callProof(null);
    if (isWalking) table.use(null);
    table.lay("group", null);
    put(element, faint(_("Click a group to read whether it lives.")));
  }

  function show(...content) {
    const heading = html("h3", {}, _("Life and death"), iconButton("close", _("Close"), close));
    if (!card.isConnected) put(element, card);
    refill(card, heading, content);
  }

  function showVerdicts() {
    isWalking = false;
    const marks = (found[0]?.target ?? [stone]).map((each) => [each, "triangle"]);
    table.lay("group", { marks: Object.fromEntries(marks) });
    show(found.map(verdict), found.length < 2 && spinner());
  }

  async function read(point) {
    table.emit("choose", "analysis");
    callProof(null);
    [stone, found] = [point, []];
    showVerdicts();
    for (const side of [table.state.to_move, 3 - table.state.to_move]) {
      const solution = await callVerdict("solve", { target: [point], side });
      found.push({ side, ...solution });
      if (!isWalking) showVerdicts();
    }
  }

  async function prove(side) {
    show(spinner());
    const { tree } = await callProof("solve", { target: [stone], side, with_tree: true });
    walk(table, tree, show, showVerdicts);
    isWalking = true;
  }

  function verdict({ side, words, proved, line }) {
    const title = _("{side} first", { side: table.sides[side - 1] });
    const open = button(_("Step through"), () => prove(side), { "data-key": `open ${side}` });
    return [
      html(
        "h4",
        {},
        pieceIcon(table, side),
        title,
        proved && html("span.tag.proved", {}, _("proved")),
      ),
      html("p", {}, words),
      line.length > 0 && html("div.buttons", {}, open),
    ];
  }

  table.on("piece", read);
  table.on("moved", close);
  table.on("tab", (name) => name !== "analysis" && close());
  return element;
}
