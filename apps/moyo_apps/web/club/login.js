// Coming in and going out.

import { request } from "../api.js";
import { button, dialog, faint, field, html, notice, put } from "../dom.js";
import { _ } from "../words.js";
import { startOver } from "./session.js";

export const passwordBox = (name, autocomplete, more = {}) =>
  html("input", { name, type: "password", autocomplete, maxlength: 200, ...more });

export function showLogin(page) {
  const ways = {
    guest: [_("Guest"), _("A guest's games are kept, but not rated.")],
    login: [_("Log in"), ""],
    register: [_("Register"), _("A password has at least 8 characters.")],
  };
  const name = html("input", { name: "name", required: true, autocomplete: "username" });
  const [secret, advice] = [html("div.in-place"), html("small.faint")];
  const alert = html("p.problem", { role: "alert" });
  function choose(way) {
    const use = way === "login" ? "current-password" : "new-password";
    const box = passwordBox("password", use, { required: true });
    put(secret, way !== "guest" && field(_("Password"), box));
    put(advice, ways[way][1]);
  }
  const choice = ([value, [label]], at) => {
    const attributes = { type: "radio", name: "way", value, checked: !at };
    const radio = html("input", { ...attributes, onchange: () => choose(value) });
    return html("label", {}, radio, label);
  };
  async function onsubmit(event) {
    event.preventDefault();
    const { way, ...given } = Object.fromEntries(new FormData(event.target));
    try {
      await request("POST", `club/${way}`, { ...given, name: given.name.trim() });
      startOver();
    } catch (error) {
      put(alert, error.message);
    }
  }
  choose("guest");
  const content = [
    html("h1", {}, _("Play people and engines")),
    html("div.segments", { role: "radiogroup" }, Object.entries(ways).map(choice)),
    field(_("Name"), name),
    secret,
    advice,
    alert,
    html("button.primary", {}, _("Come in")),
  ];
  put(page, html("form.card.login", { onsubmit }, content));
  name.focus();
}

function changePassword() {
  const fields = [
    field(_("Old password"), passwordBox("old", "current-password", { required: true })),
    field(_("New password"), passwordBox("new", "new-password", { required: true })),
  ];
  async function submit(form) {
    await request("POST", "club/password", form);
    notice(_("The password is changed."));
  }
  dialog(_("Change password"), fields, { action: _("Change"), cancel: _("Cancel"), submit });
}

/** For the header. */
export function accountButton({ name, guest }) {
  const submit = async () => (await request("POST", "club/logout"), startOver("#/lobby"));
  const change = ({ target }) => (target.closest("dialog").close(), changePassword());
  const content = () =>
    guest
      ? faint(_("A guest who logs out loses any unfinished games."))
      : button(_("Change password"), change);
  const open = () => dialog(name, content(), { action: _("Log out"), cancel: _("Cancel"), submit });
  return button(name, open, { class: "plain account" });
}
