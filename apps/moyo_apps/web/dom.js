// Elements are made here, from nodes and strings, so that users' text is never read as markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(element.style, value);
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : value);
  }
  return put(element, children);
}

/** Replace an element's children. Lists are flattened, and false, null and "" are left out. */
export function put(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** As `put`, but the focus stays on the control with the same `data-key`. */
export function refill(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  put(element, children);
  if (key) element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

/** `html("p.note", { title }, "text")` */
export function html(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = fill(document.createElement(tag), attributes, children);
  element.classList.add(...classes);
  return element;
}

export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(label, onclick, attributes = {}) {
  return html("button", { type: "button", onclick, ...attributes }, label);
}

/** `choices` are pairs of value and label. */
export function menu(choices, chosen, attributes = {}) {
  const options = choices.map(([value, label]) =>
    html("option", { value, selected: String(value) === String(chosen) }, label),
  );
  return html("select", attributes, options);
}

export const same = (values) => values.map((value) => [value, value]);

export function field(label, control) {
  return html("label.field", {}, html("span", {}, label), control);
}

const ICONS = {
  first: "M6 5v14M18 5l-8 7 8 7",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  last: "M18 5v14M6 5l8 7-8 7",
  return: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  close: "M6 6l12 12M18 6L6 18",
  bin: "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13",
  theme: "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18v18M12 8h5M12 12h7M12 16h5",
  lock: "M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4",
  speech: "M4 5h16v11H10l-4 4v-4H4z",
  flag: "M6 21V4h13l-3 4.5 3 4.5H6",
  keys: "M3 7h18v11H3zM7 11h1M11.5 11h1M16 11h1M8 14.5h8",
};

export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }),
  );
}

export function iconButton(name, label, onclick, attributes = {}) {
  return button(icon(name), onclick, {
    class: "plain",
    title: label,
    "aria-label": label,
    ...attributes,
  });
}

export const spinner = () => html("i.spinner");
export const faint = (words) => html("p.faint", {}, words);
export const problem = (words) => html("p.problem", {}, words);

export function toggle(label, attributes) {
  const box = html("input", { type: "checkbox", role: "switch", ...attributes });
  return html("label.toggle", {}, box, label);
}

const NOTICE_MILLISECONDS = 7000;

export function notice(text, kind = "") {
  const shown = html("p", { class: kind, onclick: () => shown.remove() }, text);
  const notices = document.getElementById("notices");
  put(notices, [...notices.children].filter((old) => old.textContent !== text).slice(-2), shown);
  setTimeout(() => shown.remove(), NOTICE_MILLISECONDS);
}

/** A modal form. It stays open, with the reason, if `submit` fails. */
export function dialog(title, content, { action, cancel, submit }) {
  const alert = html("p.problem", { role: "alert" });
  const confirm = action && html("button.primary", {}, action);
  async function onsubmit(event) {
    event.preventDefault();
    confirm.disabled = true;
    try {
      await submit(Object.fromEntries(new FormData(event.target)));
      box.close();
    } catch (error) {
      alert.textContent = error.message;
    }
    confirm.disabled = false;
  }
  const buttons = html(
    "div.buttons",
    {},
    button(cancel, () => box.close()),
    confirm,
  );
  const form = html("form", { onsubmit }, html("h2", {}, title), content, alert, buttons);
  const box = html("dialog", { onclose: () => box.remove(), "aria-label": title }, form);
  document.body.append(box);
  box.showModal();
}
