// The graph: a row for each event, earliest first, with an arrow to what comes after it.

const ROW = 32, GUTTER = 76;

class Graph {
  // An event has `when`, and the words `ahead` of and `behind` its own. `later` and `equal` are sets of ids, by id.
  constructor(events, later, equal) {
    this.places = new Map(events.map((event, number) => [event.id, number]));
    this.rows = events.map((event) =>
      html("li", { "data-id": event.id },
        html("span", { class: "words" }, html("span", { class: "ahead" }, html("span", {}, event.ahead)), html("b", {}, event.text), html("span", { class: "behind" }, event.behind)),
        html("span", { class: event.tid ? "when stated" : "when" }, event.when)));
    this.arcs = [];
    const picture = svg("svg", { width: GUTTER + 10, height: ROW * events.length, "aria-hidden": true });
    for (const { id } of events) {
      // An arrow that two others imply is drawn only for the event pointed at.
      const next = [...later.get(id)];
      for (const other of next) this.arc(id, other, next.some((via) => later.get(via).has(other)) ? "arc implied" : "arc");
      for (const other of equal.get(id)) if (this.places.get(other) > this.places.get(id)) this.arc(id, other, "arc equal");
    }
    this.dots = events.map(({ id }, number) => svg("circle", { "data-id": id, cx: GUTTER, cy: (number + 0.5) * ROW, r: 4.5 }));
    for (const node of [...this.arcs.map((arc) => arc.path), ...this.dots]) picture.append(node);
    const list = html("ol");
    for (const row of this.rows) list.append(row);
    this.scroll = html("div", { class: "scroll" }, picture, list);
    const key = html("span", { class: "key" }, ...["earlier", "equal", "later"].map((kind) => html("i", { class: kind }, kind === "equal" ? "together" : kind)));
    this.element = html("section", { class: "graph" }, html("h2", {}, "Order of events", key), this.scroll);
    roving(list, this.rows);
  }

  arc(source, target, kind) {
    const [top, bottom] = [source, target].map((id) => (this.places.get(id) + 0.5) * ROW);
    const x = GUTTER - 6, bow = x - 88 * (1 - Math.exp(-(bottom - top) / 150));
    const head = kind === "arc equal" ? "" : `m-5 -4.5l5 4.5l-6 2.5`;
    const path = svg("path", { class: kind, d: `M${x} ${top + 2}C${bow} ${top + 6} ${bow} ${bottom - 8} ${x} ${bottom - 2}${head}` });
    this.arcs.push({ source, target, path });
  }

  // What to mark for each id, and for each arrow of the event `id`.
  marks(id, lit) {
    const arcs = this.arcs.filter((arc) => arc.source === id || arc.target === id);
    const nodes = [...lit].filter(([one]) => this.places.has(one)).flatMap(([one, kind]) => [this.rows, this.dots].map((own) => [own[this.places.get(one)], kind]));
    return [...nodes, ...arcs.map((arc) => [arc.path, lit.get(arc.source === id ? arc.target : arc.source)])];
  }

  rowOf(id) {
    return this.rows[this.places.get(id)];
  }
}
