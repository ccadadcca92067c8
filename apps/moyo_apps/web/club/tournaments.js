// A tournament's card: its standings, and what this member can do about it.

import { button, dialog, html, iconButton } from "../dom.js";
import { _ } from "../words.js";
import { withPassword } from "./forms.js";
import { grid, row, tag, termsInWords } from "./rows.js";

export function tournamentCard(about, session, entry) {
  const { tournament, stage, standings } = entry;
  const call = (name, more) => session.call(name, { tournament, ...more });
  const control = (name, label, onclick, more = {}) =>
    button(label, onclick, { "data-key": `${name} ${tournament}`, ...more });
  const confirm = (label, words, submit) => () =>
    dialog(label, html("p", {}, words), { action: label, cancel: _("Cancel"), submit });

  const own = standings.find(({ name, withdrawn }) => name === about.you.name && !withdrawn);
  const isOn = stage !== "finished";
  const organises = isOn && [entry.organiser, "owner"].includes(about.you.name);
  const withdraw = (label, name) =>
    confirm(label, _("Any unplayed games are lost."), () => call("withdraw", { name }));
  const enter = () => withPassword(entry, (password) => call("enter", { password }));
  const ready = () => call("ready", { on: !own.ready });
  const close = confirm(_("End it"), _("No more games are played."), () => call("close"));
  const controls = [
    stage === "open" && !own && control("enter", _("Enter"), enter, { class: "primary" }),
    isOn && own && control("ready", _("Ready"), ready, { "aria-pressed": String(own.ready) }),
    isOn && own && control("withdraw", _("Drop out"), withdraw(_("Drop out"), own.name)),
    organises && stage === "open" && control("start", _("Start"), () => call("start")),
    organises && control("close", _("End it"), close),
  ];

  const progress = {
    open: _("Open for entries"),
    running: _("Games left: {count}", { count: entry.games_left }),
    finished: _("Finished"),
  }[stage];
  function remover(name) {
    const label = _("Remove {name}", { name });
    return iconButton("close", label, withdraw(label, name));
  }
  const cells = ({ name, points, tiebreak, played, ready, withdrawn }, at) => [
    at + 1,
    [name, " ", withdrawn ? tag(_("Withdrawn")) : isOn && ready && tag(_("Ready"))],
    points,
    played,
    tiebreak,
    organises && !withdrawn && remover(name),
  ];
  const headings = ["", _("Player"), _("Points"), _("Games played"), _("Tie-break"), ""];
  const detail = `${termsInWords(about, entry.terms)} · ${entry.organiser}`;
  return html(
    "section.tournament",
    {},
    row(entry.name, detail, entry, tag(progress), html("div.buttons", {}, controls)),
    standings.length > 0 && grid(headings, standings.map(cells)),
  );
}
