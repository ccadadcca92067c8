// Hints, and the reasons for a move. Each reason can be shown on the board.

import { button, faint, html, put, spinner } from "../dom.js";
import { sceneOf } from "../table.js";
import { _ } from "../words.js";

/** A row that puts a scene on the board while it is pointed at or has the focus. */
export function showing(table, scene, content, onclick = () => {}) {
  const [show, hide] = [
    () => table.lay("pointed", { ...scene(), alone: true }),
    () => table.lay("pointed", null),
  ];
  return button(content, onclick, {
    class: "row",
    onpointerenter: show,
    onfocus: show,
    onpointerleave: hide,
    onblur: hide,
  });
}

export function claimRows(table, { claims, pieces, mover }) {
  if (!claims.length) return faint(_("no module knows a particular reason for it"));
  return claims.map((claim) =>
    showing(table, () => ({ pieces, last: null, ...sceneOf(claim.drawing, mover, true) }), [
      html("span", { class: claim.value < 0 && "problem" }, claim.words),
      claim.proved && html("span.tag.proved", {}, _("proved")),
      html("span.tag", {}, claim.module),
    ]),
  );
}

export function reasons(table) {
  const element = html("div.reasons", { "aria-live": "polite", hidden: true });
  const call = table.latest(show);
  let follows = false; // once asked, every move is explained
  let isHint = false;

  function show(...content) {
    table.lay("pointed", null);
    put(element, content).hidden = false;
  }

  async function explain(move, heading) {
    const explanation = await call("why", move ? { move } : {});
    const title = html("h3", {}, heading(explanation));
    show(title, claimRows(table, explanation), explanation.outlook && faint(explanation.outlook));
  }

  function explainLast() {
    call(null);
    isHint = false;
    table.lay("hint", null);
    element.hidden = !follows;
    if (!follows) return;
    if (!table.state.move_number) return show(faint(_("Each move will be explained here.")));
    show(html("h3", {}, spinner()));
    explain(null, ({ title }) => title);
  }

  table.on("moved", explainLast);
  table.on("why", () => {
    follows = !follows || table.tab !== "moves" || isHint;
    table.emit("choose", "moves");
    explainLast();
  });
  table.on("hint", async () => {
    table.emit("choose", "moves");
    show(html("h3", {}, spinner(), _("Moyo is thinking.")));
    isHint = true;
    const found = await call("hint");
    const move = found.move === "resign" ? (found.candidates[0]?.move ?? table.pass) : found.move;
    table.lay("hint", {
      candidates: [{ move, rank: "best", strength: 1, top: "?" }],
    });
    await explain(move, ({ title }) => _("Hint: {move}", { move: title }));
  });
  return element;
}
