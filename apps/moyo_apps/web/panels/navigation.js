// The bar beneath the board.

import { gamePath, recordOf } from "../api.js";
import { button, dialog, faint, html, iconButton } from "../dom.js";
import { _ } from "../words.js";
import { JOURNEYS, showKeys } from "./keys.js";

/** The record, or a choice among the game's formats. */
function download({ id, formats }) {
  async function save(suffix) {
    const href = URL.createObjectURL(await recordOf(gamePath(id), suffix));
    html("a", { href, download: id + suffix }).click();
    URL.revokeObjectURL(href);
  }
  const choice = (suffix) =>
    button(suffix, ({ target }) => (target.closest("dialog").close(), save(suffix)));
  function choose() {
    const words = _("{suffix} keeps everything. The others may leave out variations or comments.", {
      suffix: formats[0],
    });
    dialog(_("Download"), [html("div.formats", {}, formats.map(choice)), faint(words)], {
      cancel: _("Cancel"),
    });
  }
  return iconButton(
    "download",
    _("Download"),
    formats.length > 1 ? choose : () => save(formats[0]),
  );
}

export function navigation(table) {
  const go = (name, label) =>
    iconButton(name, label, () => table.travel((node) => JOURNEYS[name](table.tree, node)));
  let line = [];
  const oninput = () => table.travel(() => line[slider.valueAsNumber]);
  const slider = html("input", { type: "range", min: 0, oninput, "aria-label": _("Move number") });
  const [number, spoken] = [
    html("span.move-number"),
    html("span.unseen", { "aria-live": "polite" }),
  ];
  const back = iconButton("return", _("Back to the main line"), () =>
    table.travel((node) => table.tree.forkBefore(node)),
  );

  table.on("state", () => {
    const { node, state } = table;
    line = table.line;
    back.disabled = Boolean(table.puzzling) || !table.tree.forkBefore(node);
    slider.max = line.length - 1;
    if (!slider.matches(":active")) slider.value = node.depth;
    number.textContent = _("Move {number}", { number: state.move_number });
  });
  table.on("moved", () => {
    const { node, state } = table;
    spoken.textContent = state.last ? `${table.sides[node.side - 1]} ${state.last}` : "";
  });
  table.on("hover", ({ point, byKeys }) => {
    if (point && byKeys)
      spoken.textContent = `${point} ${table.kinds[table.state.pieces[point]]?.title ?? ""}`;
  });
  const steps = [
    go("first", _("First move")),
    go("back", _("Previous move")),
    go("forward", _("Next move")),
    go("last", _("Last move")),
  ];
  const keys = iconButton("keys", _("Keys"), () => showKeys(table), { class: "plain wide-only" });
  return html(
    "div.navigation",
    {},
    steps,
    slider,
    number,
    spoken,
    table.isStudy && back,
    download(table),
    keys,
  );
}
