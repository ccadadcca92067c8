// The third panel: the blackboard. Everything here comes from the modules' own declarations.

import { button, faint, html, put, refill } from "../dom.js";
import { _ } from "../words.js";
import { findings } from "./findings.js";
import { Graph } from "./graph.js";
import { questions } from "./questions.js";
import { settingsOf } from "./settings.js";

export function modulesPanel(table) {
  let [lineup, runs, chosen, rival] = [null, {}, sessionStorage[`module ${table.id}`] ?? "", ""];
  const [fault, settings, asking] = [html("div"), html("div.settings"), html("div")];
  const [graph, dropped, found] = [new Graph(choose), html("div.dropped"), findings(table)];
  const callRun = table.latest((reason) => put(fault, reason));
  const isOpen = () => table.tab === "modules" && lineup;
  const isInUse = (name) => lineup.stages.flat().includes(name);
  const showFindings = () => found.show(isOpen() && isInUse(chosen) && chosen, rival);

  function choose(name) {
    chosen = sessionStorage[`module ${table.id}`] = name === chosen ? "" : name;
    rival = "";
    table.use(null);
    showChoices();
    showFindings();
    graph.element.querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
  }

  async function change(given) {
    callRun(null); // or the change would wait behind the module that it replaces
    found.show(null);
    await table.call("use", given).catch((error) => {
      reload();
      throw error;
    });
  }

  function showChoices() {
    const type = lineup.types[chosen];
    const chips = Object.keys(lineup.types)
      .filter((name) => !isInUse(name))
      .map((name) =>
        button(name, () => choose(name), {
          class: "chip",
          "aria-pressed": String(name === chosen),
          "data-key": name,
        }),
      );
    refill(
      dropped,
      chips.length > 0 && html("small.faint", {}, _("Helpers and unused types")),
      chips,
    );
    graph.show(lineup, runs, chosen);
    put(asking, isInUse(chosen) && questions(table, chosen, type, () => rival));
    const compare = isInUse(chosen) && ((name) => ((rival = name), showFindings()));
    refill(
      settings,
      type
        ? settingsOf(chosen, type, { change, rival, compare })
        : faint(_("Click a module to lay its findings on the board.")),
    );
  }

  async function update() {
    callRun(null);
    put(fault);
    asking.querySelector("form")?.reset();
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
  const parts = [
    html("div.overview", {}, fault, graph.element, dropped),
    html("div.details", {}, settings, found.element, asking),
  ];
  return {
    title: _("Modules"),
    element: html("div.panel.blackboard", { role: "tabpanel" }, parts),
  };
}
