// The lab's saved comparisons and matches.

import { request } from "../api.js";
import { button, html, put } from "../dom.js";
import { _, count, when } from "../words.js";
import { enter } from "./new-game.js";

function tableOf(heads, rows) {
  const head = html(
    "tr",
    {},
    heads.map((cell) => html("th", {}, cell)),
  );
  const body = rows.map((cells) =>
    html(
      "tr",
      {},
      cells.map((cell) => html("td", {}, cell)),
    ),
  );
  return html(
    "div.card.scrolls",
    {},
    html("table", {}, html("thead", {}, head), html("tbody", {}, body)),
  );
}

function opener(run, number, label) {
  return button(label, async () => enter((await request("POST", `lab/${run.id}/${number}`)).id), {
    class: "link",
  });
}

export async function showLab(page) {
  const runs = await request("GET", "lab");
  const kinds = { comparison: _("Comparison"), match: _("Match") };
  const entry = (run) =>
    html(
      "li.card",
      {},
      html(
        "a.run",
        { href: `#/lab/${run.id}` },
        html("span.tag", {}, kinds[run.kind]),
        html("strong", {}, run.title),
        html("small.faint", {}, when(run.changed)),
        html(run.error ? "span.problem" : "span.faint", {}, run.error ?? run.detail),
      ),
    );
  const examples = html(
    "pre.card",
    {},
    "moyo compare basics --type tactics\nmoyo match default classic --size 9 --time 0.1",
  );
  put(
    page,
    html("h1", {}, _("Lab")),
    runs.length
      ? html("ul.runs", {}, runs.map(entry))
      : [
          html("p.faint", {}, _("Comparisons and matches appear here. Run one in a terminal:")),
          examples,
        ],
  );
}

function comparison(run) {
  const [heads, ...rows] = run.table;
  const names = run.cases[0]?.answers.map((answer) => answer[1]) ?? [];
  const answer = ([, , status, text]) =>
    html("span", { class: `answer ${status}`, title: status }, text || "–");
  const cases = run.cases.map((each, at) => [
    opener(run, at, each.name),
    each.question,
    each.expected ?? "",
    ...each.answers.map(answer),
  ]);
  return [
    tableOf(heads, rows),
    run.verdicts.map((words) => html("p", {}, words)),
    run.failed > 0 && [
      html("h2", {}, _("Failed or disputed: {count}", { count: count(run.failed) })),
      run.failed > cases.length &&
        html("p.faint", {}, _("The first {count} are kept.", { count: count(cases.length) })),
      tableOf([_("Case"), _("Question"), _("Expected"), ...names], cases),
    ],
  ];
}

function match(run) {
  const elo = (value, isHigh) => (value == null ? (isHigh ? "∞" : "−∞") : Math.round(value));
  const players = run.players.map(({ name, rating, wins, draws, losses }) => [
    name,
    `${elo(rating.value, wins > losses)} (${elo(rating.low, false)} … ${elo(rating.high, true)})`,
    wins,
    draws,
    losses,
  ]);
  const [games, records] = [html("div"), []];
  function showRecords(more) {
    records.push(...more);
    const rows = records.map(({ number, players, result }) => [
      opener(run, number, _("Game {number}", { number })),
      ...players,
      result,
    ]);
    const next = async () =>
      showRecords(
        (await request("GET", `lab/${run.id}`, undefined, { start: records.length })).records,
      );
    put(
      games,
      tableOf(["", ...run.sides, _("Result")], rows),
      more.length > 0 && records.length < run.record_count && button(_("Show more"), next),
    );
  }
  showRecords(run.records);
  return [
    run.summary.map((words) => html("p", {}, words)),
    tableOf([_("Player"), "Elo", _("Wins"), _("Draws"), _("Losses")], players),
    html(
      "p",
      {},
      html("a", { href: `/api/lab/${run.id}/report`, target: "_blank" }, _("Full report")),
    ),
    html("h2", {}, _("Games")),
    games,
  ];
}

export async function showRun(page, id) {
  const run = await request("GET", `lab/${id}`);
  put(
    page,
    html("h1", {}, run.title),
    html("pre.card", {}, run.provenance.command),
    run.kind === "match" ? match(run) : comparison(run),
  );
}
