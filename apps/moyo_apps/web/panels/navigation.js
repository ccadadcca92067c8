// The bar beneath the board.

import { gamePath } from "../api.js";
import { html, icon, iconButton } from "../dom.js";
import { _ } from "../words.js";
import { JOURNEYS, showKeys } from "./keys.js";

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
  const href = `/api/${gamePath(table.id)}/record`;
  const download = html(
    "a.button.plain",
    { href, download: true, title: _("Download"), "aria-label": _("Download") },
    icon("download"),
  );

  table.on("state", () => {
    const { node, state } = table;
    line = table.tree.lineThrough(node);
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
  const keys = iconButton("keys", _("Keys"), showKeys, { class: "plain wide-only" });
  return html("div.navigation", {}, steps, slider, number, spoken, download, keys);
}
