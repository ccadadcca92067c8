// The second panel: live candidates and ownership, the chart, the solver, and the review.

import { html, put, spinner, toggle } from "../dom.js";
import { _, brief, count, percent, signed } from "../words.js";
import { chart } from "./chart.js";
import { lifeAndDeath } from "./life.js";
import { review } from "./review.js";
import { solution } from "./solution.js";
import { showing } from "./why.js";

const ROWS = 5;
const [GOOD_LOSS, FAIR_LOSS] = [1, 3]; // as the look measures it

const rankOf = (loss) => (loss < GOOD_LOSS ? "good" : loss < FAIR_LOSS ? "fair" : "poor");

function bubbles({ look }, candidates) {
  const [best] = candidates;
  return look.candidates(candidates).map(({ loss, ...each }) => ({
    ...each,
    rank: each.move === best.move ? "best" : rankOf(loss),
  }));
}

/** The figures in the list, each with its heading. */
function columns({ lead_unit }, found) {
  const certain = (share) => (share > 0.5 ? _("Won") : share < 0.5 ? _("Lost") : _("Drawn"));
  return [
    [_("Win rate"), ({ win_rate, exact }) => (exact ? certain(win_rate) : percent(win_rate))],
    lead_unit && [_("Lead"), ({ score, exact }) => signed(score, exact ? 0 : 1)],
    found?.depth === 0 && [_("Visits"), ({ visits }) => brief(visits)],
  ].filter(Boolean);
}

function effortOf({ depth, visits }) {
  return depth
    ? _("Depth {depth} · {count} nodes", { depth, count: brief(visits) })
    : _("Visits: {count}", { count: count(visits) });
}

export function analysisPanel(table) {
  let [found, hovered] = [null, null];
  const candidates = () => found?.candidates ?? [];
  const lineOf = (candidate) => ({
    line: { moves: candidate?.line ?? [], side: table.state.to_move },
  });
  const visits = html("small.faint");
  const checked = sessionStorage[`live ${table.id}`] === "true";
  const toggles = [
    toggle(_("Live analysis"), { checked, onchange: subscribe }),
    toggle(_("Ownership"), {
      onchange: () => (owned.checked && !live.checked ? live.click() : draw()),
    }),
  ];
  const [live, owned] = toggles.map((label) => label.control);

  // The rows stay while their figures change, so that one can be pointed at and clicked.
  const rows = Array.from({ length: ROWS }, (_none, at) => {
    const row = showing(
      table,
      () => lineOf(candidates()[at]),
      [],
      () => table.play(candidates()[at].move),
    );
    row.classList.add("candidate-row");
    return row;
  });
  const heads = html("div.candidate-row.heads");
  const list = html("div.candidates", {}, heads, rows);
  let figures = columns(table, null);

  /** The engine rests while the page is hidden. */
  function subscribe() {
    sessionStorage[`live ${table.id}`] = live.checked;
    table.call("live", { on: live.checked && !document.hidden });
    if (!live.checked) [found, owned.checked] = [null, false];
    draw();
  }

  function draw() {
    const pointed = candidates().find((each) => each.move === hovered);
    const shown = found && table.tab !== "modules" && candidates().length;
    table.lay(
      "analysis",
      shown && {
        candidates: bubbles(table.board, candidates()),
        ...(owned.checked && { heat: found.ownership }),
        ...lineOf(pointed),
      },
    );
    const isAwaited = table.state.activity === "analysing" && live.checked;
    put(visits, found ? effortOf(found) : isAwaited && spinner());
    list.hidden = !live.checked;
    if (found) figures = columns(table, found);
    list.style.setProperty("--figures", figures.length);
    const fill = (row, cells) =>
      put(
        row,
        cells.map((cell) => html("span", {}, cell)),
      );
    fill(heads, [_("Move"), ...figures.map(([heading]) => heading), _("Line")]);
    rows.forEach((row, at) => {
      const each = candidates()[at];
      const cells = each && figures.map(([, figure]) => figure(each));
      row.disabled = !each;
      if (each && row.matches(":hover, :focus-visible"))
        table.lay("pointed", { ...lineOf(each), alone: true });
      fill(row, each ? [each.move, ...cells, each.line.slice(1).join(" ")] : []);
    });
  }

  table.on("analysis", (message) => {
    if (message.node === table.state.node && live.checked) found = message;
    draw();
  });
  table.on("moved", () => ((found = hovered = null), draw()));
  // Where the board shows what a move does, that is what pointing at one is for.
  if (!table.board.look.showsMoves)
    table.on("hover", ({ point }) => ((hovered = point), found && draw()));
  table.on("tab state", draw);
  table.on("live", () => live.click());
  document.addEventListener("visibilitychange", () => live.checked && subscribe(), {
    signal: table.signal,
  });
  if (live.checked) subscribe();

  const switches = html("div.switches", {}, toggles[0], table.has_territory && toggles[1], visits);
  return {
    title: _("Analysis"),
    element: html(
      "div.panel",
      { role: "tabpanel" },
      switches,
      table.has_territory ? lifeAndDeath(table) : table.has_solver && solution(table),
      list,
      chart(table),
      review(table),
    ),
  };
}
