// The first panel: the variation tree, the comment, and the reasons for a move.

import { html } from "../dom.js";
import { _ } from "../words.js";
import { puzzle, riddle } from "./puzzle.js";
import { treeView } from "./tree-view.js";
import { reasons } from "./why.js";

const SAVE_MILLISECONDS = 500;
const LONGEST_COMMENT = 50000; // characters

/** What is typed stays in the tab's storage until the server has it, and so outlasts a break. */
function commentBox(table) {
  const key = `drafts ${table.id}`;
  const drafts = JSON.parse(sessionStorage[key] ?? "{}"); // by node
  const keep = () => (sessionStorage[key] = JSON.stringify(drafts));
  let timer = 0;

  function save() {
    clearTimeout(timer);
    Object.entries(drafts).forEach(async ([node, text]) => {
      await table.call("comment", { node: Number(node), text });
      if (drafts[node] === text) delete drafts[node];
      keep();
    });
  }
  function oninput() {
    drafts[table.state.node] = box.value;
    keep();
    clearTimeout(timer);
    timer = setTimeout(save, SAVE_MILLISECONDS);
  }
  const box = html("textarea.comment", {
    oninput,
    onkeydown: (event) => event.key === "Escape" && !event.isComposing && box.blur(),
    onblur: save,
    placeholder: _("Comment"),
    "aria-label": _("Comment"),
    maxlength: LONGEST_COMMENT,
  });
  table.on("state", () => {
    const text = drafts[table.state.node] ?? table.state.comment;
    if (text !== box.value) box.value = text;
  });
  table.on("leaving", save);
  addEventListener("pagehide", save, { signal: table.signal });
  save();
  return box;
}

export function movesPanel(table) {
  const [posed, tree, comment] = [puzzle(table), treeView(table), commentBox(table)];
  const hideAnswers = () => (tree.hidden = comment.hidden = Boolean(table.puzzling));
  hideAnswers();
  table.on("revealed", hideAnswers);
  const parts = [posed, tree, reasons(table), riddle(table), comment];
  const element = html("div.panel", { role: "tabpanel" }, parts);
  return { title: _("Moves"), element };
}
