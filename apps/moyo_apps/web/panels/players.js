// The players, their clocks, and a line that says what is happening.

import { showClock } from "../clock.js";
import { html, problem, put, spinner } from "../dom.js";
import { _ } from "../words.js";

const TICK_MILLISECONDS = 100;

export const pieceIcon = ({ board }, side) => board.token(board.usualKind(side));

function statusOf(table) {
  const { result, outcome, dead, needs_agreement, activity, to_move, over, last } = table.state;
  const advice = dead && needs_agreement && _("Click a group to mark it dead or alive.");
  if (result || outcome)
    return [
      html("strong", {}, (result ?? outcome).words),
      advice && html("span.faint", {}, advice),
    ];
  const busy = {
    preparing: _("Getting the engine ready. The first start takes about a minute."),
    thinking: _("Moyo is thinking."),
    counting: _("Counting."),
  }[activity];
  if (busy) return [spinner(), busy];
  if (over) return _("Play has ended.");
  const [isYours, side] = [table.people.length === 1 && table.mayMove, table.sides[to_move - 1]];
  const stuck = isYours
    ? _("You have no move, and must pass.")
    : _("{side} has no move, and must pass.", { side });
  if (table.mustPass) return html("strong", {}, stuck);
  const passed =
    last && last === table.pass && _("{side} passed.", { side: table.sides[table.node.side - 1] });
  return [
    passed && html("strong", {}, passed),
    isYours ? _("Your move.") : _("{side} to move.", { side }),
  ];
}

export function players(table) {
  const seats = [1, 2].map((side) => {
    const [name, notes, clock] = [
      table.players[side - 1] || table.sides[side - 1],
      html("small.faint"),
      html("time"),
    ];
    const element = html(
      "div.player",
      {},
      pieceIcon(table, side),
      html("div", {}, html("strong", { title: name }, name), notes),
      clock,
    );
    return { side, element, notes, clock };
  });
  const [status, fault] = [
    html("p.status", { role: "status" }),
    html("div.fault", { role: "alert" }),
  ];
  const caption = html("p.caption");

  function tick() {
    const { clocks, seconds_used, to_move, result } = table.state;
    for (const { side, clock } of seats) {
      const runs = side === to_move && seconds_used !== null;
      const used = runs ? seconds_used + (performance.now() - table.receivedAt) / 1000 : null;
      const hasFlagged = result?.how === "time" && result.winner !== side;
      if (clocks[side - 1]) showClock(clock, hasFlagged ? { main: 0 } : clocks[side - 1], used);
      else put(clock);
    }
  }

  table.on("state", () => {
    for (const { side, element, notes } of seats) {
      element.classList.toggle("to-move", side === table.state.to_move && !table.state.result);
      notes.textContent = table.state.notes[side - 1].join(" · ");
    }
    put(status, statusOf(table));
    put(caption, table.state.caption);
    tick();
  });
  table.on("error", ({ error }) => put(fault, problem(error)));
  table.on("moved lineup", () => put(fault));
  table.on("offline", () => put(status, spinner(), _("The server does not answer. Trying again.")));
  const timer = setInterval(tick, TICK_MILLISECONDS);
  table.signal.addEventListener("abort", () => clearInterval(timer));
  return html(
    "section.card.players",
    {},
    seats.map(({ element }) => element),
    html("div.summing", {}, status, html("small.faint", {}, table.terms.join(" · "))),
    caption,
    fault,
  );
}
