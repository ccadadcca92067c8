// A game or a study: the board, with the panels beside it.

import { Connection, Refusal, gamePath } from "../api.js";
import { boardFor } from "../board.js";
import { button, html, put } from "../dom.js";
import { analysisPanel } from "../panels/analysis.js";
import { controls } from "../panels/controls.js";
import { listenToKeys } from "../panels/keys.js";
import { modulesPanel } from "../panels/modules.js";
import { movesPanel } from "../panels/moves.js";
import { navigation } from "../panels/navigation.js";
import { players } from "../panels/players.js";
import { rulesPanel } from "../panels/rules.js";
import { Table } from "../table.js";

/** One panel shows at a time. Each hears `tab` with the name of the one that does. */
function tabs(table, panels) {
  const names = Object.keys(panels);
  function choose(name) {
    table.tab = sessionStorage[`tab ${table.id}`] = name;
    for (const each of names) {
      heads[each].ariaSelected = each === name;
      panels[each].element.hidden = each !== name;
    }
    table.use(null);
    table.emit("tab", name);
  }
  const head = (name) =>
    button(panels[name].title, () => choose(name), { role: "tab", id: `${name}-tab` });
  const heads = Object.fromEntries(names.map((name) => [name, head(name)]));
  table.on("choose", (name) => name in panels && choose(name));
  choose(sessionStorage[`tab ${table.id}`] ?? names[0]);
  const bodies = names.map((name) => panels[name].element);
  return html(
    "section.card.tabs",
    {},
    html("div", { role: "tablist" }, Object.values(heads)),
    bodies,
  );
}

function seat(page, table, about) {
  table.boards = html("div.boards", {}, html("figure", {}, table.board.element));
  const panels = {
    moves: movesPanel(table),
    analysis: analysisPanel(table),
    modules: modulesPanel(table),
    ...(Object.keys(table.rules).length > 0 && { rules: rulesPanel(table) }),
  };
  const side = html("aside", {}, players(table), controls(table, about), tabs(table, panels));
  page.className = "table";
  put(page, html("div.stage", {}, table.boards, navigation(table)), side);
  listenToKeys(table);
  table.draw();
  table.emit("state");
  table.emit("moved");
}

/** It ends only by failing, if the server will not open the game or has closed it. */
export function showGame(page, id, about, leaving) {
  const { promise, reject } = Promise.withResolvers();
  let [table, seated, queue] = [null, null, Promise.resolve()];

  async function receive(message) {
    if (message.event === "game") {
      seated?.abort();
      seated = new AbortController();
      const signal = AbortSignal.any([leaving, seated.signal]);
      table = new Table(connection, message, (await boardFor(message)).listen(), signal);
      if (!signal.aborted) seat(page, table, about);
    } else if (message.event === "refused") {
      seated?.abort();
      reject(new Refusal(message.reason));
    } else {
      await table?.pace(message);
      table?.receive(message);
    }
  }

  // Events wait their turn while a game's look is being loaded.
  const connection = new Connection(
    `${gamePath(id)}/socket`,
    (message) => (queue = queue.then(() => receive(message)).catch(reportError)),
  );
  leaving.addEventListener("abort", () => {
    table?.emit("leaving");
    connection.close();
  });
  return promise;
}
