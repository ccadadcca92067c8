// The line-up as a graph: a row for each stage, with each module's time and what it reused.

import { button, html, put, refill, svg } from "../dom.js";
import { _, milliseconds } from "../words.js";

function reuse({ readings_reused: reused, readings_made: made }) {
  return (
    reused + made > 0 &&
    html(
      "span",
      { title: _("Readings reused from earlier positions") },
      `↻ ${reused}/${reused + made}`,
    )
  );
}

export class Graph {
  #stages = html("div");
  #edges = svg("svg", { "aria-hidden": "true" });
  #boxes = {};
  element = html("div.graph", {}, this.#edges, this.#stages);

  constructor(onChoose) {
    this.onChoose = onChoose;
    new ResizeObserver(() => this.#drawEdges()).observe(this.element);
  }

  show(lineup, runs, chosen) {
    Object.assign(this, { lineup, chosen });
    const slowest = Math.max(...Object.values(runs).map((run) => run.seconds));
    const box = (name) => {
      const [type, run] = [lineup.types[name], runs[name]];
      const bar = html("i", { style: { width: `${run ? (100 * run.seconds) / slowest : 0}%` } });
      const figures = html(
        "small",
        {},
        run ? [html("span", {}, milliseconds(run.seconds)), reuse(run)] : "…",
      );
      const attributes = {
        class: "module",
        title: `${name} = ${type.implementation}\n${type.summary}`,
        "aria-pressed": String(name === chosen),
        "data-key": name,
      };
      return button(
        [html("strong", {}, name), figures, bar],
        () => this.onChoose(name),
        attributes,
      );
    };
    this.#boxes = Object.fromEntries(lineup.stages.flat().map((name) => [name, box(name)]));
    refill(
      this.#stages,
      lineup.stages.map((names) =>
        html(
          "div.stage-row",
          {},
          names.map((name) => this.#boxes[name]),
        ),
      ),
    );
    this.#drawEdges();
  }

  /** Needs are always drawn, and advice only for the chosen module. */
  #drawEdges() {
    const centre = (box) => box.offsetLeft + box.offsetWidth / 2;
    const edge = (used, user, kind) => {
      const [from, to] = [this.#boxes[used], this.#boxes[user]];
      const isLit = [used, user].includes(this.chosen);
      if (
        !from ||
        (!isLit &&
          (kind === "advice" || (used === "board" && this.lineup.types[user].needs.length > 1)))
      )
        return null;
      const [top, bottom] = [from.offsetTop + from.offsetHeight, to.offsetTop];
      const middle = (top + bottom) / 2;
      const d = `M${centre(from)} ${top}C${centre(from)} ${middle} ${centre(to)} ${middle} ${centre(to)} ${bottom}`;
      return svg("path", { class: `${kind} ${isLit ? "lit" : ""}`, d });
    };
    put(
      this.#edges,
      Object.keys(this.#boxes).map((user) => {
        const { needs, advisers } = this.lineup.types[user];
        return [
          needs.map((used) => edge(used, user, "need")),
          advisers.map((used) => edge(used, user, "advice")),
        ];
      }),
    );
  }
}
