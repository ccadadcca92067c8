// The bar beneath the board.

import { gamePath } from "../api.js";
import { dialog, html, icon, iconButton } from "../dom.js";
import { _ } from "../words.js";
import { JOURNEYS, showKeys } from "./keys.js";

/** A link to the record, or to a choice among the game's formats. */
function download({ id, formats }) {
  const link = (suffix, attributes, content) => {
    const href = `/api/${gamePath(id)}/record?${new URLSearchParams({ suffix })}`;
    return html("a.button", { href, download: true, ...attributes }, content);
  };
  const label = _("Download");
  if (formats.length === 1)
    return link(
      formats[0],
      { class: "plain", title: label, "aria-label": label },
      icon("download"),
    );
  const onclick = ({ target }) => target.closest("dialog").close();
  const links = () => formats.map((suffix) => link(suffix, { onclick }, suffix));
  const choose = () => dialog(label, html("div.formats", {}, links()), { cancel: _("Cancel") });
  return iconButton("download", label, choose);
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
