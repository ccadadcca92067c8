// The keyboard.

import { dialog, html } from "../dom.js";
import { _ } from "../words.js";

const LEAP = 10; // moves

function leap(tree, node, moves) {
  const line = tree.lineThrough(node);
  return line[Math.min(Math.max(node.depth + moves, 0), line.length - 1)];
}

export const JOURNEYS = {
  first: (tree) => tree.root,
  back: (_tree, node) => node.parent,
  forward: (tree, node) => tree.get(node.children[0]),
  last: (tree, node) => tree.onward(node).at(-1),
};
const BY_KEY = {
  Home: JOURNEYS.first,
  ArrowLeft: JOURNEYS.back,
  ArrowRight: JOURNEYS.forward,
  End: JOURNEYS.last,
  ArrowUp: (tree, node) => tree.beside(node, -1),
  ArrowDown: (tree, node) => tree.beside(node, 1),
  PageUp: (tree, node) => leap(tree, node, -LEAP),
  PageDown: (tree, node) => leap(tree, node, LEAP),
};

export function showKeys(table) {
  const keys = [
    ["← →", _("Previous and next move")],
    ["↑ ↓", _("Other variations")],
    ["PgUp PgDn", _("Ten moves back or on")],
    ["Home End", _("First and last move")],
    ["B", _("Go to the board: arrows choose a point, Enter plays, Esc leaves")],
    ["M", _("Back to the main line")],
    table.pass && ["P", _("Pass")],
    ["U R", _("Take back and redo")],
    ["H", _("Hint")],
    ["W", _("Why?")],
    ["A", _("Live analysis")],
    ["1 2 3 4", _("Panels")],
  ];
  const rows = keys.filter(Boolean).map(([names, words]) => [
    html(
      "dt",
      {},
      names.split(" ").map((name) => html("kbd", {}, name)),
    ),
    html("dd", {}, words),
  ]);
  dialog(_("Keys"), html("dl.keys", {}, rows), { cancel: _("Close") });
}

export function listenToKeys(table) {
  const actions = {
    b: () => table.board.element.focus(),
    m: () => table.travel((node) => table.tree.forkBefore(node)),
    p: () => table.pass && table.play(table.pass),
    u: () => table.call("undo"),
    r: () => table.call("redo"),
    h: () => table.emit("hint"),
    w: () => table.emit("why"),
    a: () => table.emit("live"),
    1: () => table.emit("choose", "moves"),
    2: () => table.emit("choose", "analysis"),
    3: () => table.emit("choose", "modules"),
    4: () => table.emit("choose", "rules"),
    "?": () => showKeys(table),
    escape: () => table.use(null),
  };
  function onKey(event) {
    const isTyping = event.target.closest(
      "dialog, textarea, select, input:not([type=checkbox], [type=range])",
    );
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    const [journey, action] = [BY_KEY[event.key], actions[event.key.toLowerCase()]];
    if (journey || action) event.preventDefault();
    if (journey && !table.tool?.takeKey?.(event.key))
      table.travel((node) => journey(table.tree, node));
    action?.();
  }
  addEventListener("keydown", onKey, { signal: table.signal });
}
