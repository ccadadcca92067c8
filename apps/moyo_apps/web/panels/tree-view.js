// The variation tree. Only the part in view is drawn, so its size does not matter.

import { html, put, svg } from "../dom.js";
import { shade } from "../notes.js";

const CELL = 28; // pixels
const RADIUS = 10.5;

export function treeView(table) {
  const picture = svg("svg", { "aria-hidden": "true" });
  const extent = html("div", {}, picture);
  const element = html("div.tree", { onscroll: draw, tabindex: -1 }, extent);
  const centre = (node) => [(node.depth + 0.6) * CELL, (node.row + 0.6) * CELL];

  function edge(node) {
    const [[x, y], [fromX, fromY]] = [centre(node), centre(node.parent)];
    return `M${fromX} ${fromY}V${Math.max(fromY, y - CELL)}L${x} ${y}`;
  }

  function stone(node) {
    const attributes = {
      class: `node ${node.side ? shade(node.side) : "none"}`,
      transform: `translate(${centre(node)})`,
      onclick: () => table.travel(() => node),
    };
    return svg(
      "g",
      attributes,
      node === table.node && svg("circle", { class: "here", r: RADIUS + 2.5 }),
      svg("circle", { r: node.side ? RADIUS : RADIUS / 2 }),
      node.side && svg("text", { class: node.number > 999 && "long" }, node.number),
      node.commented && svg("circle", { class: "commented", cx: 8.5, cy: -8.5, r: 3.5 }),
    );
  }

  function draw() {
    const { scrollLeft: left, scrollTop: top, clientWidth: width, clientHeight: height } = element;
    const [first, highest, lowest] = [
      Math.floor(left / CELL),
      top / CELL - 1,
      (top + height) / CELL,
    ];
    const columns = table.tree.columns.slice(first, first + Math.ceil(width / CELL) + 2);
    const nodes = columns.flat().filter((node) => node.row >= highest);
    // Of the edges that run out of the bottom, one for each parent is enough.
    const parents = new Set();
    const linked = nodes.filter(
      ({ parent, row }) =>
        parent &&
        parent.row <= lowest &&
        (row <= lowest + 1 || (!parents.has(parent) && parents.add(parent))),
    );
    Object.entries({ width, height, viewBox: `${left} ${top} ${width} ${height}` }).forEach(
      (pair) => picture.setAttribute(...pair),
    );
    put(
      picture,
      svg("path", { d: linked.map(edge).join("") }),
      nodes.filter((node) => node.row <= lowest).map(stone),
    );
  }

  function follow() {
    const { columns, rowCount } = table.tree;
    Object.assign(extent.style, {
      width: `${(columns.length + 0.2) * CELL}px`,
      height: `${(rowCount + 0.2) * CELL}px`,
    });
    const [x, y] = centre(table.node);
    element.scrollTo(x - element.clientWidth / 2, y - element.clientHeight / 2);
    draw();
  }

  table.on("moved tab", follow);
  table.on("nodes", draw);
  const resizes = new ResizeObserver(follow);
  resizes.observe(element);
  table.signal.addEventListener("abort", () => resizes.disconnect());
  return element;
}
