// One document: its three views, and what pointing at one of them lights in the others.

function reveal(scroll, node) {
  if (!node) return;
  const box = scroll.getBoundingClientRect(), own = node.getBoundingClientRect();
  if (own.top < box.top + 8 || own.bottom > box.bottom - 8) scroll.scrollTop += own.top - box.top - box.height / 3;
}

// Some words on one side of a mark, within its sentence.
function wordsBeside(mark, side) {
  let text = "";
  for (let node = mark?.[side]; node && text.length < 70; node = node[side]) {
    text = side === "nextSibling" ? text + node.textContent.slice(0, 70) : node.textContent.slice(-70) + text;
  }
  const parts = text.split(/\n\s*\n|(?<=[a-z]{3}[.!?]["”]?|\d[.!?])\s+(?=[A-Z"“])/);
  return (side === "nextSibling" ? parts[0] : parts.at(-1)).replace(/\s+/g, " ");
}

class Story {
  constructor(article) {
    const data = JSON.parse(article.querySelector("script").textContent);
    this.text = article.querySelector(".text");
    const marks = [...this.text.querySelectorAll("mark")];
    for (const mark of marks) mark.removeAttribute("title");
    this.marks = new Map(marks.map((mark) => [mark.dataset.id, mark]));
    this.times = new Map(data.times.map((time) => [time.id, time]));
    this.events = new Map(data.events.map((event) => [event.id, event]));
    this.relate(data.relations);
    this.marked = [];
    this.tip = html("div", { class: "tip", role: "status" });
    article.append(this.tip);
    for (const event of data.events) {
      const time = this.times.get(event.tid), mark = this.marks.get(event.id);
      const { start, end } = time ?? event;
      event.when = time?.type === "TIME" && start !== null ? dateText(start, 3) : spanText(start, end) || (time?.text ?? "");
      [event.ahead, event.behind] = [wordsBeside(mark, "previousSibling"), wordsBeside(mark, "nextSibling")];
    }
    const bars = this.barsOf(data.times);
    this.axis = bars.length ? new Axis(bars, data.written) : null;
    this.graph = data.events.length ? new Graph(data.events, this.later, this.equal) : null;
    if (this.axis) article.querySelector("header").after(this.axis.element);
    if (this.graph) article.append(this.graph.element);
    roving(this.text, marks);
    // A pointer that stays still while a view scrolls under it points at nothing new.
    for (const name of ["pointermove", "pointerdown", "focusin"]) article.addEventListener(name, ({ target }) => this.point(target.closest("[data-id]")));
    article.addEventListener("keydown", ({ key }) => key === "Escape" && this.point(null));
    article.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && this.point(null));
    addEventListener("scroll", () => this.placeTip(), true);
  }

  relate(relations) {
    const sets = () => new Map([...this.events.keys(), ...this.times.keys()].map((id) => [id, new Set()]));
    [this.earlier, this.later, this.equal, this.linked] = [sets(), sets(), sets(), sets()];
    for (const [source, target, relation] of relations) {
      if (!this.events.has(source)) continue;
      const [one, other] = relation === "after" ? [target, source] : [source, target];
      const [forth, back] = this.times.has(target) ? [this.linked, this.linked] : relation === "equal" ? [this.equal, this.equal] : [this.later, this.earlier];
      forth.get(one).add(other);
      back.get(other).add(one);
    }
  }

  // One bar for all the mentions of a stretch of time.
  barsOf(times) {
    const bars = new Map();
    for (const { id, text, start, end } of times.filter((time) => time.start !== null && time.end !== null)) {
      const key = `${start} ${end}`;
      if (!bars.has(key)) bars.set(key, { start, end, words: [] });
      bars.get(key).words.push([id, text.replace(/\s+/g, " "), "time"], ...[...this.linked.get(id)].map((one) => [one, this.events.get(one).text, "event"]));
    }
    return [...bars.values()];
  }

  point(node) {
    if (node === this.pointed) return;
    this.pointed = node;
    const id = node?.dataset.id, item = this.events.get(id) ?? this.times.get(id), lit = new Map();
    if (item) {
      for (const kind of ["earlier", "later", "equal"]) for (const other of this[kind].get(id)) lit.set(other, kind);
      for (const other of [id, ...this.linked.get(id)]) lit.set(other, "lit");
    }
    for (const one of this.marked) delete one.dataset.light;
    const marks = [...[...lit].map(([one, kind]) => [this.marks.get(one), kind]), ...(this.graph?.marks(id, lit) ?? [])];
    this.marked = marks.map(([one, kind]) => ((one.dataset.light = kind), one));
    this.axis?.light(lit, item ?? null, !item || this.axis.element.contains(node));
    this.tip.replaceChildren(...(item ? this.describe(item) : []));
    if (!item) return;
    if (!this.text.contains(node)) reveal(this.text, this.marks.get(id));
    if (this.graph && !this.graph.element.contains(node)) reveal(this.graph.scroll, [id, ...this.linked.get(id)].map((one) => this.graph.rowOf(one)).find(Boolean));
    this.placeTip();
  }

  describe(item) {
    const line = (label, text) => (text ? [html("div", {}, html("span", {}, label), ` ${text}`)] : []);
    const named = (ids) => [...ids].slice(0, 6).map((id) => this.events.get(id).text).join(", ") + (ids.size > 6 ? ", …" : "");
    if (this.times.has(item.id)) {
      const covers = item.start === null ? "" : spanText(item.start, item.end);
      return [html("b", {}, item.value ?? "no value"), ...line(item.type, covers || " "), ...line("mod", item.mod), ...line("or", item.others.join(", "))];
    }
    const lines = [["after", this.earlier], ["with", this.equal], ["before", this.later]].flatMap(([label, sets]) => line(label, named(sets.get(item.id))));
    return [html("b", {}, item.when || "no date"), ...lines];
  }

  placeTip() {
    if (!this.pointed?.isConnected) return;
    const isRow = this.pointed.matches("li"), box = (isRow ? this.pointed.lastChild : this.pointed).getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = this.tip;
    this.tip.style.left = `${Math.max(6, Math.min(isRow ? box.right - width : box.left, innerWidth - width - 6))}px`;
    this.tip.style.top = `${box.bottom + height + 14 < innerHeight ? box.bottom + 8 : box.top - height - 8}px`;
  }
}

// A file may hold thousands of documents, so each is drawn when it comes near the screen.
addEventListener("DOMContentLoaded", () => {
  const watcher = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      watcher.unobserve(target);
      new Story(target);
    }
  }, { rootMargin: "100%" });
  for (const article of document.querySelectorAll(".story")) watcher.observe(article);
});
