// The first side's win rate and lead along the current line. A click goes to that move.

import { html, put, svg } from "../dom.js";
import { _, percent, signed } from "../words.js";

const [WIDTH, HEIGHT, MARGIN] = [400, 100, 5];
const SHORTEST = 40; // moves across the chart
const LEAST_LEAD = 10; // points at its top

export function chart(table) {
  let line = [];
  const span = () => Math.max(line.length - 1, SHORTEST);
  const nodeAt = ({ clientX }) => {
    const { left, width } = picture.getBoundingClientRect();
    return line[
      Math.min(Math.max(Math.round(((clientX - left) / width) * span()), 0), line.length - 1)
    ];
  };
  const travel = (event) => event.buttons && table.travel(() => nodeAt(event));
  const picture = svg("svg", {
    viewBox: `0 ${-MARGIN} ${WIDTH} ${HEIGHT + 2 * MARGIN}`,
    preserveAspectRatio: "none",
    onpointerdown: travel,
    onpointermove: travel,
  });
  const legend = html("figcaption");

  function draw() {
    if (table.tab !== "analysis") return;
    line = table.line;
    const x = (node) => (WIDTH * node.depth) / span();
    const known = line
      .filter((node) => node.id in table.outlooks)
      .map((node) => [x(node), ...table.outlooks[node.id]]);
    const most = known.reduce(
      (widest, [, , lead]) => Math.max(widest, 1.1 * Math.abs(lead)),
      LEAST_LEAD,
    );
    const rates = known.map(([across, rate]) => [across, HEIGHT * (1 - rate)]);
    const leads = known.map(([across, , lead]) => [across, (HEIGHT / 2) * (1 - lead / most)]);
    const upright = (node, kind) => svg("path", { class: kind, d: `M${x(node)} 0V${HEIGHT}` });
    put(
      picture,
      known.length > 0 && [
        svg("polygon", {
          class: "area",
          points: [[known[0][0], HEIGHT / 2], ...rates, [known.at(-1)[0], HEIGHT / 2]].join(" "),
        }),
        table.lead_unit &&
          svg("polyline", { class: "lead", points: [leads[0], ...leads].join(" ") }),
        svg("polyline", { class: "rate", points: [rates[0], ...rates].join(" ") }),
      ],
      svg("path", { class: "even", d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
      line.filter((node) => table.mistakes?.has(node.id)).map((node) => upright(node, "mistake")),
      upright(table.node, "here"),
      known
        .filter(([across]) => across === x(table.node))
        .map(([across, rate]) =>
          svg("path", { class: "rate dot", d: `M${across} ${HEIGHT * (1 - rate)}h0` }),
        ),
    );
    const [rate, lead] = table.outlooks[table.node.id] ?? [];
    const side = table.sides[0];
    put(
      legend,
      html(
        "span.rate",
        {},
        _("Win rate for {side}", { side }),
        html("strong", {}, rate == null ? "–" : percent(rate)),
      ),
      table.lead_unit &&
        html(
          "span.lead",
          {},
          _("Lead in {unit}", { unit: table.lead_unit }),
          html("strong", {}, lead == null ? "–" : signed(lead)),
        ),
    );
  }

  table.on("moved outlook tab reviewed", draw);
  return html("figure.chart", {}, picture, legend);
}
