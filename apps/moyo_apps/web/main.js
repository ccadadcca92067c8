// Start here: each address has a view. On the workbench, a game's view is a `Table` with panels.
// The game server's views are in club/.
// All that is particular to one game is in games/, behind the interface that board.js describes.

import { Dropped, Refusal, request } from "./api.js";
import { showLive } from "./club/live-view.js";
import { showLobby } from "./club/lobby.js";
import { accountButton, showLogin } from "./club/login.js";
import { sessionOf } from "./club/session.js";
import { html, iconButton, menu, notice, problem, put, spinner } from "./dom.js";
import { showGame } from "./views/game.js";
import { showGames } from "./views/games.js";
import { showLab, showRun } from "./views/lab.js";
import { acceptRecords } from "./views/records.js";
import { _, language, loadWords } from "./words.js";

const main = document.querySelector("main");
let leaving = new AbortController();
let about;

addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Refusal) notice(event.reason.message, "problem");
  if (event.reason instanceof Refusal || event.reason instanceof Dropped) event.preventDefault();
});

function toggleTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const wanted = (localStorage.theme || system) === "dark" ? "light" : "dark";
  document.documentElement.dataset.theme = localStorage.theme = wanted === system ? "" : wanted;
}

function showHeader(section) {
  const link = (name, href, label) =>
    html("a", { href, "aria-current": section === name && "page" }, label);
  const onchange = (event) => {
    localStorage.language = event.target.value;
    location.reload();
  };
  put(
    document.querySelector("header"),
    html("a.brand", { href: "#/" }, html("img", { src: "icon.svg", alt: "" }), "Moyo"),
    html("nav", {}, [
      about.owner && link("", "#/", _("Games")),
      link("lobby", "#/lobby", _("Lobby")),
      about.owner && link("lab", "#/lab", _("Lab")),
    ]),
    about.you && accountButton(about.you),
    about.model_translated && html("small.faint.wide-only", {}, _("model-translated")),
    menu(Object.entries(about.languages), language, {
      class: "plain",
      title: about.model_translated && _("model-translated"),
      onchange,
      "aria-label": _("Language"),
    }),
    iconButton("theme", _("Light or dark"), toggleTheme),
  );
}

async function route() {
  leaving.abort();
  leaving = new AbortController();
  const [asked = "", name = ""] = location.hash.slice(2).split("/");
  const section = about.owner || asked === "table" ? asked : "lobby";
  const [session, isClub] = [sessionOf(about), ["lobby", "table"].includes(section)];
  const page = html("div.column", {}, html("p.centred.waiting", {}, spinner()));
  document.querySelector("dialog")?.close();
  showHeader(section);
  put(main, page);
  try {
    if (isClub && !session) showLogin(page);
    else if (section === "lobby") showLobby(page, about, session, leaving.signal);
    else if (section === "table")
      await showLive(page, Number(name), about, session, leaving.signal);
    else if (section === "game" && name)
      await showGame(page, decodeURIComponent(name), about, leaving.signal);
    else if (section === "lab") await (name ? showRun(page, name) : showLab(page));
    else await showGames(page, about);
  } catch (error) {
    page.className = "column";
    const isShut = isClub || error.kind === "Forbidden";
    const [href, words] = isShut ? ["#/lobby", _("Back to the lobby")] : ["#/", _("Saved games")];
    put(page, problem(error.message), html("a", { href }, words));
    if (!(error instanceof Refusal || error instanceof URIError)) throw error;
  }
}

document.documentElement.dataset.theme = localStorage.theme ?? "";
about = await request("GET", "about");
await loadWords(Object.keys(about.languages), about.language);
if (language !== "en") about = await request("GET", "about");
if (about.owner) acceptRecords();
addEventListener("hashchange", route);
route();
