// A puzzle: its moves stay hidden until they are found, and the record answers each one.

import { button, html, notice, put, refill } from "../dom.js";
import { _ } from "../words.js";

const ANSWER_MILLISECONDS = 600;

/** The card that takes the tree's place. It sets the table's `puzzling` until the answer is shown. */
export function puzzle(table) {
  const key = `puzzle ${table.id}`;
  if (!table.puzzle || sessionStorage[key] === "revealed") return null;
  const element = html("div.verdict");
  const start = table.tree.get(table.puzzle.start);
  const solver = table.tree.get(start.children[0])?.side;
  const seen = new Set([start.id, table.node.id]); // and every node before them
  let timer = 0;

  const children = (node) => node.children.map((id) => table.tree.get(id));
  const isRecorded = (node) => node.id < table.puzzle.nodes;
  const isAfterStart = (node) => table.tree.pathTo(node).includes(start);
  const isSeen = (node) =>
    [...seen].some((id) => table.tree.pathTo(table.tree.get(id)).includes(node));

  function allows(move) {
    const isKnown = children(table.node).some((child) => child.move === move && isRecorded(child));
    if (!isKnown && table.puzzle.is_strict) notice(_("That move is not in the solution."));
    return isKnown || !table.puzzle.is_strict;
  }

  function reveal() {
    clearTimeout(timer);
    [sessionStorage[key], table.puzzling, element.hidden] = ["revealed", null, true];
    table.emit("revealed");
    table.emit("state");
  }

  function words() {
    const { node, sides } = table;
    if (!isRecorded(node)) return _("That move is not in the record.");
    if (!isAfterStart(node)) return _("The puzzle begins after move {number}.", start);
    if (node === start) return _("Find the best move for {side}.", { side: sides[solver - 1] });
    const isMain = table.tree.onward(start).includes(node);
    if (children(node).some(isRecorded))
      return isMain ? _("That is the record's line. Go on.") : _("This is one of the variations.");
    return isMain ? _("Solved: that is the whole line.") : _("This variation ends here.");
  }

  function show() {
    const toStart = button(
      isAfterStart(table.node) ? _("Try again") : _("Go to the puzzle"),
      () => table.travel(() => start),
      { "data-key": "start", disabled: table.node === start },
    );
    const answer = button(_("Show the solution"), reveal, { "data-key": "reveal" });
    const buttons = html("div.buttons", {}, toStart, answer);
    refill(element, html("h3", {}, _("Puzzle")), html("p", {}, words()), buttons);
  }

  table.on("moved", () => {
    clearTimeout(timer);
    if (!table.puzzling) return;
    const [node, reply] = [table.node, children(table.node).find(isRecorded)];
    const isDue = reply && reply.side !== solver && isAfterStart(node);
    seen.add(node.id);
    if (isDue && (table.hasJustPlayed || !isSeen(reply)))
      timer = setTimeout(() => table.play(reply.move), ANSWER_MILLISECONDS);
    show();
  });
  table.signal.addEventListener("abort", () => clearTimeout(timer));
  table.puzzling = { allows, isSeen };
  return element;
}

/** In a puzzle the comment is only read, and each of its hints waits to be asked for. */
export function riddle(table) {
  const element = html("div.riddle");
  const hint = (words) =>
    html("details", {}, html("summary", {}, _("Show the hint")), html("p", {}, words));
  table.on("moved revealed", () => {
    const { comment, hints = [] } = table.state.riddle ?? table.state;
    element.hidden = !table.puzzling;
    put(element, html("p", {}, comment), hints.map(hint));
  });
  return element;
}
