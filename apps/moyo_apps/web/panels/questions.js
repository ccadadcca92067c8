// Putting a question to a module, and keeping it as a case of a suite.

import { button, dialog, faint, field, html, menu, notice, put, same, spinner } from "../dom.js";
import { _ } from "../words.js";

const BEST_MOVE = "best_move"; // the lab's own question, for any type that advises

export function questions(table, name, type, rival) {
  const asked = { ...type.questions, ...(type.advises && { [BEST_MOVE]: [] }) };
  const names = Object.keys(asked);
  if (!names.length) return null;
  const call = table.latest((reason) => replies.lastChild.replaceWith(reason));
  const question = menu(same(names), names[0], { onchange: reset, "aria-label": _("Question") });
  const given = html("input", { "aria-label": _("Arguments"), autocomplete: "off" });
  const replies = html("div", { "aria-live": "polite" });
  const words = () => given.value.split(/\s+/).filter(Boolean);
  const pickButton = button(_("Pick"), pick, { title: _("Choose the points on the board") });
  let lastReply = "";

  /** An answer holds only for the position in which it was given. */
  function forget() {
    call(null);
    lastReply = "";
    put(replies);
  }

  function reset() {
    forget();
    given.value = "";
    given.placeholder = asked[question.value].join(" ");
    given.hidden = !asked[question.value].length;
    pickButton.hidden = !type.pointed.includes(question.value);
  }

  function pick() {
    forget();
    given.value = "";
    put(replies, faint(_("Choose the points on the board")));
    table.use({
      pick(point) {
        given.value = [...words(), point].join(" ");
        if (words().length < asked[question.value].length) return;
        table.use(null);
        ask();
      },
    });
  }

  async function answerOf(other) {
    if (question.value !== BEST_MOVE)
      return (await call("ask", { question: question.value, arguments: words(), rival: other }))
        .text;
    const shown = await call("show", { type: name, rival: other });
    return (shown.rival ?? shown).advice.find(({ value }) => value > 0)?.move ?? "";
  }

  async function ask() {
    const rows = [];
    for (const other of [null, ...(rival() ? [rival()] : [])]) {
      put(replies, rows, spinner());
      const text = await answerOf(other);
      if (!other) lastReply = text;
      const tag = html("span.tag", {}, other ?? type.implementation);
      rows.push(html("p.reply", {}, tag, html("code", {}, text || "–")));
    }
    put(replies, rows);
  }

  function save() {
    const content = [
      html("p", {}, html("code", {}, [question.value, ...words()].join(" "))),
      field(
        _("The right answer"),
        html("input", { name: "answers", value: lastReply.replaceAll("\n", " ") }),
      ),
      html(
        "small.faint",
        {},
        _("Put | between several. With none, implementations are compared with each other."),
      ),
    ];
    async function submit(form) {
      const answers = form.answers.split("|").filter((answer) => answer.trim());
      notice(
        _(
          "Saved as case {number} in {suite}",
          await table.call("save_case", { question: question.value, arguments: words(), answers }),
        ),
      );
    }
    dialog(_("Save as a suite case"), content, { action: _("Save"), cancel: _("Cancel"), submit });
  }

  reset();
  const onsubmit = (event) => (event.preventDefault(), ask());
  const buttons = html(
    "div.buttons",
    {},
    pickButton,
    html("button", {}, _("Ask")),
    button(_("Save as a suite case"), save),
  );
  return html(
    "form.questions",
    { onsubmit, onreset: (event) => (event.preventDefault(), forget()) },
    question,
    given,
    buttons,
    replies,
  );
}
