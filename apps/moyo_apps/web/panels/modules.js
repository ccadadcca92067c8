// The third panel: the blackboard. Everything here comes from the modules' own declarations.

import { Board } from "../board.js";
import { button, field, html, menu, put, refill } from "../dom.js";
import { sceneOf } from "../table.js";
import { _, signed } from "../words.js";
import { Graph } from "./graph.js";
import { questions } from "./questions.js";
import { showing } from "./why.js";

const ADVICE_SHOWN = 8;

/** A control for one option, from its JSON Schema. */
function optionField(name, schema, change) {
  const common = { "data-key": `option ${name}` };
  if (schema.enum) {
    const choices = schema.enum.map((value) => [value, value]);
    return field(
      name,
      menu(choices, schema.value, {
        ...common,
        onchange: ({ target }) => change(schema.enum[target.selectedIndex]),
      }),
    );
  }
  if (schema.type === "boolean") {
    const box = html("input", {
      ...common,
      type: "checkbox",
      role: "switch",
      checked: schema.value,
      onchange: ({ target }) => change(target.checked),
    });
    return html("label.toggle", {}, box, name);
  }
  const limits = {
    min: schema.minimum,
    max: schema.maximum,
    step: schema.type === "integer" ? 1 : "any",
  };
  const onchange = ({ target }) => target.reportValidity() && change(target.valueAsNumber);
  return field(
    name,
    html("input", {
      ...common,
      ...limits,
      type: "number",
      required: true,
      value: schema.value,
      onchange,
    }),
  );
}

export function modulesPanel(table) {
  let [lineup, runs, chosen, rival] = [null, {}, sessionStorage[`module ${table.id}`] ?? null, ""];
  const [callRun, callShow] = [table.latest(), table.latest()];
  const graph = new Graph(choose);
  const [settings, findings, asking, dropped] = [
    html("div.settings"),
    html("div.findings"),
    html("div"),
    html("div.dropped"),
  ];
  const second = new Board(table.look, table);
  const captions = [html("figcaption"), html("figcaption")];
  const secondFigure = html("figure", {}, captions[1], second.element);
  const isOpen = () => table.tab === "modules" && lineup;
  const isInUse = (name) => lineup.stages.flat().includes(name);

  function choose(name) {
    chosen = sessionStorage[`module ${table.id}`] = name === chosen ? "" : name;
    rival = "";
    showChoices();
    showFindings();
    graph.element.querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
  }

  async function change(given) {
    await table.call("use", given).catch((error) => {
      showChoices();
      throw error;
    });
  }

  function showChoices() {
    const type = lineup.types[chosen];
    const others = Object.keys(lineup.types).filter((name) => !isInUse(name));
    const chip = (name) =>
      button(name, () => choose(name), {
        class: "chip",
        "aria-pressed": String(name === chosen),
        "data-key": name,
      });
    refill(
      dropped,
      others.length > 0 && [
        html("small.faint", {}, _("Helpers and unused types")),
        others.map(chip),
      ],
    );
    graph.show(lineup, runs, chosen);
    put(asking, type && isInUse(chosen) && questions(table, chosen, type, () => rival));
    if (!type)
      return put(
        settings,
        html("p.faint", {}, _("Click a module to lay its findings on the board.")),
      );
    const names = [...new Set([...Object.keys(type.rivals), type.implementation, "none"])].map(
      (name) => [name, name],
    );
    const swap = ({ target }) => change({ use: { [chosen]: target.value } });
    const rivals = names.filter(([name]) => name in type.rivals && name !== type.implementation);
    const compare = ({ target }) => ((rival = target.value), showFindings());
    refill(
      settings,
      html("h3", {}, chosen, html("span.faint", {}, type.summary)),
      html(
        "div.fields",
        {},
        field(
          _("Implementation"),
          menu(names, type.implementation, {
            onchange: swap,
            "data-key": "use",
            title: type.rivals[type.implementation],
          }),
        ),
        isInUse(chosen) &&
          rivals.length > 0 &&
          field(
            _("Side by side with"),
            menu([["", "–"], ...rivals], rival, { onchange: compare, "data-key": "rival" }),
          ),
        Object.entries(type.options ?? {}).map(([name, schema]) =>
          optionField(name, schema, (value) =>
            change({ options: { [`${chosen}.${name}`]: value } }),
          ),
        ),
      ),
    );
  }

  function adviceRows({ advice, drawing }) {
    const side = table.state.to_move;
    const row = (scene, ...cells) => showing(table, () => scene, cells);
    return [
      drawing.text && html("p.faint", {}, drawing.text),
      advice
        .slice(0, ADVICE_SHOWN)
        .map(({ move, value, why, line }) =>
          row(
            { line: { moves: line, side } },
            html("strong", {}, move),
            html("span.figure", {}, signed(value)),
            html("span", {}, why),
          ),
        ),
      !advice.length &&
        drawing.lines
          .slice(0, ADVICE_SHOWN)
          .map((moves) => row({ line: { moves, side } }, html("span", {}, moves.join(" ")))),
    ];
  }

  function showSecondBoard(isShown) {
    table.boards.classList.toggle("two", isShown);
    if (isShown) {
      table.boards.firstChild.prepend(captions[0]);
      table.boards.append(secondFigure);
      second.show(table.bareScene);
    } else [captions[0], secondFigure].forEach((each) => each.remove());
  }

  async function showFindings() {
    const isWanted = Boolean(isOpen() && isInUse(chosen));
    callShow(null);
    table.lay("module", null);
    table.lay("pointed", null);
    showSecondBoard(isWanted && rival !== "");
    put(findings, isWanted && html("i.spinner"));
    if (!isWanted) return;
    const found = await callShow("show", { type: chosen, rival: rival || null }).finally(() =>
      put(findings),
    );
    const scene = ({ drawing }) => ({
      ...sceneOf(drawing, table.state.to_move),
      rings: found.disagreements,
    });
    table.lay("module", scene(found));
    if (!found.rival) return put(findings, adviceRows(found));
    second.show({ ...table.bareScene, ...scene(found.rival) });
    const sides = [found, found.rival];
    sides.forEach((side, at) =>
      put(
        captions[at],
        html("strong", {}, side.implementation),
        ` ${(1000 * side.seconds).toFixed(1)} ms`,
      ),
    );
    const count = found.disagreements.length;
    const verdict = html(
      "p",
      {},
      count
        ? _("Points in dispute, ringed in red: {count}", { count })
        : _("Their drawings and advice agree."),
    );
    put(
      findings,
      verdict,
      sides.map((side) => [html("h4", {}, side.implementation), adviceRows(side)]),
    );
  }

  async function update() {
    callRun(null);
    showFindings();
    if (!isOpen()) return;
    graph.show(lineup, (runs = {}), chosen);
    runs = (await callRun("run")).modules;
    graph.show(lineup, runs, chosen);
  }

  async function reload() {
    if (table.tab === "modules") {
      lineup = await table.call("lineup");
      if (rival === lineup.types[chosen]?.implementation) rival = "";
      showChoices();
    }
    update();
  }

  table.on("moved", update);
  table.on("tab lineup", reload);
  const details = html("div.details", {}, settings, findings, asking);
  return {
    title: _("Modules"),
    element: html(
      "div.panel.blackboard",
      { role: "tabpanel" },
      html("div.overview", {}, graph.element, dropped),
      details,
    ),
  };
}
