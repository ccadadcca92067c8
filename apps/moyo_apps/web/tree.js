// A record's tree. Nothing here recurses, since a line may be thousands of moves long.

export class Tree {
  #nodes = new Map();
  /** By depth: the nodes there. Each has its `row`, which no other at that depth shares. */
  columns = [];
  rowCount = 1;

  constructor(nodes) {
    this.update(nodes);
  }

  get(id) {
    return this.#nodes.get(id);
  }

  get root() {
    return this.get(0);
  }

  update(nodes) {
    for (const node of nodes) this.#nodes.set(node.id, node);
    this.#layOut();
  }

  /** From a node to the end of its main line. */
  onward(node) {
    const line = [node];
    while (node.children.length) line.push((node = this.get(node.children[0])));
    return line;
  }

  /** From the root to a node. */
  pathTo(node) {
    const path = [];
    for (let above = node; above; above = above.parent) path.push(above);
    return path.reverse();
  }

  /** From the root, through a node, to the end of its main line. */
  lineThrough(node) {
    return [...this.pathTo(node.parent), ...this.onward(node)];
  }

  /** The node at which the way to this one leaves the main line, if it does. */
  forkBefore(node) {
    return this.pathTo(node).find(({ id, parent }) => parent && parent.children[0] !== id)?.parent;
  }

  /** The next variation up (-1) or down (1), at the same depth. */
  beside(node, direction) {
    const column = this.columns[node.depth];
    return column[column.indexOf(node) + direction];
  }

  /** Each line lies straight, in the first row that is free all along it. Later forks come first. */
  #layOut() {
    const freeRow = [];
    const waiting = [[this.root, null]];
    this.columns = [];
    while (waiting.length) {
      let [first, parent] = waiting.pop();
      const line = this.onward(first);
      const depth = parent ? parent.depth + 1 : 0;
      const row = line.reduce(
        (least, _node, at) => Math.max(least, freeRow[depth + at] ?? 0),
        parent ? freeRow[depth - 1] - 1 : 0,
      );
      if (parent) freeRow[depth - 1] = Math.max(freeRow[depth - 1], row); // for the line down to it
      line.forEach((node, at) => {
        Object.assign(node, {
          parent,
          row,
          depth: depth + at,
          number: (parent?.number ?? 0) + ("move" in node),
        });
        freeRow[node.depth] = row + 1;
        (this.columns[node.depth] ??= []).push(node);
        for (const id of node.children.slice(1).reverse()) waiting.push([this.get(id), node]);
        parent = node;
      });
    }
    this.rowCount = freeRow.reduce((most, rows) => Math.max(most, rows));
  }
}
