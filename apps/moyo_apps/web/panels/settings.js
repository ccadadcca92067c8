// A module's menus and fields, made from its own declarations.

import { field, html, menu, same, toggle } from "../dom.js";
import { _ } from "../words.js";

/** A control for one option, from its JSON Schema. */
function optionField(name, schema, change) {
  const common = { "data-key": `option ${name}` };
  if (schema.enum) {
    const onchange = ({ target }) => change(schema.enum[target.selectedIndex]);
    return field(name, menu(same(schema.enum), schema.value, { ...common, onchange }));
  }
  if (schema.type === "boolean") {
    const onchange = ({ target }) => change(target.checked);
    return toggle(name, { ...common, checked: schema.value, onchange });
  }
  const limits = {
    min: schema.minimum,
    max: schema.maximum,
    step: schema.type === "integer" ? 1 : "any",
  };
  const onchange = ({ target }) => target.reportValidity() && change(target.valueAsNumber);
  const attributes = { ...common, ...limits, type: "number", required: true, value: schema.value };
  return field(name, html("input", { ...attributes, onchange }));
}

/** `change` takes the arguments of the call `use`. Without `compare`, no rival is offered. */
export function settingsOf(name, type, { change, rival, compare }) {
  const { implementation, rivals, summary, options = {} } = type;
  const names = new Set([...Object.keys(rivals), implementation, "none"]);
  const others = Object.keys(rivals).filter((each) => each !== implementation);
  const swapping = menu(same([...names]), implementation, {
    onchange: ({ target }) => change({ use: { [name]: target.value } }),
    title: rivals[implementation],
    "data-key": "use",
  });
  const comparing = menu([["", "–"], ...same(others)], rival, {
    onchange: ({ target }) => compare(target.value),
    "data-key": "rival",
  });
  const fields = [
    field(_("Implementation"), swapping),
    compare && others.length > 0 && field(_("Side by side with"), comparing),
    Object.entries(options).map(([option, schema]) =>
      optionField(option, schema, (value) => change({ options: { [`${name}.${option}`]: value } })),
    ),
  ];
  return [html("h3", {}, name, html("span.faint", {}, summary)), html("div.fields", {}, fields)];
}
