// The players, their clocks, and a line that says what is happening.

import { html, problem, put, spinner } from "../dom.js";
import { _ } from "../words.js";

const TICK_MILLISECONDS = 100;
const HURRY_SECONDS = 10;

export const pieceIcon = ({ board }, side) => board.token(board.usualKind(side));

/** The seconds shown, and the periods or stones left, after `used` seconds of this move. */
function reading({ main, period, remaining, overtime }, used) {
  if (main > used || !overtime) return [main - used, ""];
  if (overtime === "canadian") return [main + period - used, `/${remaining}`];
  const lost = Math.min(Math.floor((used - main) / period), remaining - 1);
  return [main + (lost + 1) * period - used, `×${remaining - lost}`];
}

function statusOf(table) {
  const { result, dead, activity, to_move, over } = table.state;
  if (result)
    return [
      html("strong", {}, result.words),
      dead && html("span.faint", {}, _("Click a group to mark it dead or alive.")),
    ];
  const busy = {
    preparing: _("Getting the engine ready. The first start takes about a minute."),
    thinking: _("Moyo is thinking."),
    counting: _("Counting."),
  }[activity];
  if (busy) return [spinner(), busy];
  if (over) return _("Play has ended.");
  const isYours = table.people.length === 1 && table.mayMove;
  const passed =
    table.pass &&
    table.state.last === table.pass &&
    _("{side} passed.", { side: table.sides[table.node.side - 1] });
  return [
    passed && html("strong", {}, passed),
    isYours ? _("Your move.") : _("{side} to move.", { side: table.sides[to_move - 1] }),
  ];
}

export function players(table, about) {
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
  const { rules, komi } = table.setup;
  const terms = [about.rules[rules] ?? rules, komi && `${_("Komi")} ${komi}`];

  function tick() {
    const { clocks, seconds_used, to_move, result } = table.state;
    for (const { side, clock } of clocks.length ? seats : []) {
      const runs = side === to_move && seconds_used !== null;
      const used = runs ? seconds_used + (performance.now() - table.receivedAt) / 1000 : 0;
      const [left, count] =
        result?.how === "time" && result.winner !== side
          ? [0, ""]
          : reading(clocks[side - 1], used);
      const seconds = Math.max(Math.ceil(left), 0);
      put(
        clock,
        `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`,
        count && html("small", {}, count),
      );
      clock.classList.toggle("hurry", runs && seconds <= HURRY_SECONDS);
    }
  }

  table.on("state", () => {
    for (const { side, element, notes } of seats) {
      element.classList.toggle("to-move", side === table.state.to_move && !table.state.result);
      notes.textContent = table.state.notes[side - 1].join(" · ");
    }
    put(status, statusOf(table));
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
    html("div.summing", {}, status, html("small.faint", {}, terms.filter(Boolean).join(" · "))),
    fault,
  );
}
