// The page of a game on the server, for its players and its spectators alike.

import { boardFor } from "../board.js";
import { html, icon, iconButton, notice, put } from "../dom.js";
import { rulesPanel } from "../panels/rules.js";
import { _ } from "../words.js";
import { chatBox } from "./chat.js";
import { withPassword } from "./forms.js";
import { controlsPanel, playersPanel } from "./live-panels.js";
import { Live } from "./live.js";

const STRIDES = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

function navigation(live, signal) {
  const go = (name, label, stride) => iconButton(name, label, () => live.goTo(live.at + stride));
  const oninput = () => live.goTo(slider.valueAsNumber);
  const slider = html("input", { type: "range", min: 0, oninput, "aria-label": _("Move number") });
  const number = html("span.move-number");
  const latest = go("last", _("Last move"), Infinity);
  const [href, label] = [`/api/club/games/${live.number}/record`, _("Download")];
  const link = { href, download: true, title: label, "aria-label": label };
  const onkeydown = ({ key, target }) =>
    key in STRIDES && !target.closest("input, dialog, .board") && live.goTo(live.at + STRIDES[key]);
  addEventListener("keydown", onkeydown, { signal });
  function show() {
    slider.max = live.steps.length;
    if (!slider.matches(":active")) slider.value = live.at;
    put(number, _("Move {number}", { number: live.movesShown }));
    latest.ariaPressed = !live.isLatest && live.state.phase !== "over";
  }
  const steps = [
    go("first", _("First move"), -Infinity),
    go("back", _("Previous move"), -1),
    go("forward", _("Next move"), 1),
    latest,
  ];
  const download = html("a.button.plain", link, icon("download"));
  return { element: html("div.navigation", {}, steps, slider, number, download), show };
}

function seat(page, live, about, chat, signal) {
  const { whole, board, description } = live;
  const panels = [navigation(live, signal), playersPanel(live, signal), controlsPanel(live, about)];
  const [bar, players, controls] = panels.map(({ element }) => element);
  const rules = rulesPanel({ ...whole, kinds: description.kinds, board });
  const folded = html("details.card", {}, html("summary", {}, rules.title), rules.element);
  live.onChange = () => panels.forEach(({ show }) => show());
  page.className = "table";
  put(
    page,
    html("div.stage", {}, html("div.boards", {}, html("figure", {}, board.element)), bar),
    html("aside", {}, players, controls, html("section.card.talk", {}, chat.element), folded),
  );
  chat.show(whole.chat);
  live.hear(whole);
}

/** It ends only by failing, if the server will not show the game. */
export function showLive(page, table, about, session, leaving) {
  const { promise, reject } = Promise.withResolvers();
  const chat = chatBox((text) => session.call("say", { text, table }));
  let [live, seated, password, queue] = [null, null, "", Promise.resolve()];

  async function receive(event) {
    if (event.event === "table") {
      seated?.abort();
      seated = new AbortController();
      live = new Live(session, event, (await boardFor(event.description)).listen());
      if (!leaving.aborted)
        seat(page, live, about, chat, AbortSignal.any([leaving, seated.signal]));
    } else if (event.event === "chat") chat.add([event]);
    else if (event.event === "declined")
      live?.isPlaying && notice(_("The request was not agreed to."));
    else if (event.event === "error") notice(event.error, "problem");
    else live?.hear(event);
  }

  async function watch(given) {
    await session.call("watch", { table, password: given });
    password = given;
  }

  function refused(error) {
    if (error.kind === "Forbidden") {
      put(page, html("a", { href: "#/lobby" }, _("Back to the lobby")));
      withPassword({ protected: true }, watch);
    } else if (error.kind) reject(error);
  }

  // Events wait their turn while a game's look is being loaded.
  const enqueue = (event) =>
    event.table === table && (queue = queue.then(() => receive(event)).catch(reportError));
  session.on("table move state chat declined error", enqueue, leaving);
  session.on("offline", () => live?.onChange(), leaving);
  session.whenConnected(() => watch(password).catch(refused), leaving);
  session.isPlaying = () => !leaving.aborted && Boolean(live?.state && live.isPlaying);
  leaving.addEventListener("abort", () => session.you && session.call("unwatch", { table }));
  return promise;
}
