// The first panel: the variation tree, the comment, and the reasons for a move.

import { html } from "../dom.js";
import { _ } from "../words.js";
import { treeView } from "./tree-view.js";
import { reasons } from "./why.js";

const SAVE_MILLISECONDS = 500;

function commentBox(table) {
  let [unsaved, timer] = [null, 0];
  function save() {
    clearTimeout(timer);
    if (unsaved) table.call("comment", unsaved);
    unsaved = null;
  }
  function oninput() {
    unsaved = { node: table.state.node, text: box.value };
    clearTimeout(timer);
    timer = setTimeout(save, SAVE_MILLISECONDS);
  }
  const onkeydown = ({ key }) => key === "Escape" && box.blur();
  const box = html("textarea.comment", {
    oninput,
    onkeydown,
    onblur: save,
    placeholder: _("Comment"),
    "aria-label": _("Comment"),
    maxlength: 50000,
  });
  table.on("moved", () => {
    save();
    box.value = table.state.comment;
  });
  addEventListener("pagehide", save, { signal: table.signal });
  return box;
}

export function movesPanel(table) {
  const element = html(
    "div.panel",
    { role: "tabpanel" },
    treeView(table),
    reasons(table),
    commentBox(table),
  );
  return { title: _("Moves"), element };
}
