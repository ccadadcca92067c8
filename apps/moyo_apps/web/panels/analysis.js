// The second panel: live candidates and ownership, the chart, life and death, and the review.

import { html, put, spinner, toggle } from "../dom.js";
import { _, brief, count, percent, signed } from "../words.js";
import { chart } from "./chart.js";
import { lifeAndDeath } from "./life.js";
import { review } from "./review.js";
import { showing } from "./why.js";

const ROWS = 5;
const FEWEST_VISITS = 0.02; // as a share of the best move's, to be shown on the board
const [GOOD_LOSS, FAIR_LOSS] = [1, 3]; // points

const rankOf = (loss) => (loss < GOOD_LOSS ? "good" : loss < FAIR_LOSS ? "fair" : "poor");

function bubbles(table, candidates) {
  const [best] = candidates;
  return candidates
    .filter((each) => each.visits >= FEWEST_VISITS * best.visits)
    .map((each) => ({
      move: each.move,
      rank: each === best ? "best" : rankOf(best.score - each.score),
      strength: each === best ? 1 : Math.min(0.6 + 2 * (each.visits / (best.visits || 1)), 0.95),
      top: String(Math.round(100 * each.win_rate)),
      bottom: signed(each.score),
    }));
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
  const heads = [_("Move"), _("Win rate"), _("Lead"), _("Visits"), _("Line")].map((words) =>
    html("span", {}, words),
  );
  const list = html("div.candidates", {}, html("div.candidate-row.heads", {}, heads), rows);

  /** The engine rests while the page is hidden. */
  function subscribe() {
    sessionStorage[`live ${table.id}`] = live.checked;
    table.call("live", { on: live.checked && !document.hidden });
    if (!live.checked) [found, owned.checked] = [null, false];
    draw();
  }

  function draw() {
    const pointed = candidates().find((each) => hovered && each.move === hovered);
    const shown = found && table.tab !== "modules" && candidates().length;
    table.lay(
      "analysis",
      shown && {
        candidates: bubbles(table, candidates()),
        ...(owned.checked && { heat: found.ownership }),
        ...lineOf(pointed),
      },
    );
    const isAwaited = table.state.activity === "analysing" && live.checked;
    put(
      visits,
      found ? _("Visits: {count}", { count: count(found.visits) }) : isAwaited && spinner(),
    );
    list.hidden = !live.checked;
    rows.forEach((row, at) => {
      const each = candidates()[at];
      row.disabled = !each;
      const cells = each
        ? [
            each.move,
            percent(each.win_rate),
            signed(each.score),
            brief(each.visits),
            each.line.slice(1).join(" "),
          ]
        : [];
      put(
        row,
        cells.map((cell) => html("span", {}, cell)),
      );
    });
  }

  table.on("analysis", (message) => {
    if (message.node === table.state.node && live.checked) found = message;
    draw();
  });
  table.on("moved", () => ((found = hovered = null), draw()));
  table.on("hover", ({ point }) => ((hovered = point), found && draw()));
  table.on("tab state", draw);
  table.on("live", () => live.click());
  document.addEventListener("visibilitychange", () => live.checked && subscribe(), {
    signal: table.signal,
  });
  if (live.checked) subscribe();

  const switches = html("div.switches", {}, toggles, visits);
  return {
    title: _("Analysis"),
    element: html(
      "div.panel",
      { role: "tabpanel" },
      switches,
      lifeAndDeath(table),
      list,
      chart(table),
      review(table),
    ),
  };
}
