// The timeline: each time as a bar on a calendar axis, labelled with the events that happen at it.

const STEPS = [
  ...[1, 5, 15, 30].map((count) => [count * MINUTE]),
  ...[1, 3, 6, 12].map((count) => [count * HOUR]),
  ...[1, 2, 7].map((count) => [count * DAY]),
  ...[1, 3, 6, 12, 24, 60, 120, 300, 600, 1200, 3000, 6000, 12000, 30000, 60000].map((count) => [(count * YEAR) / 12, count]),
];
const LANE = 25, LANES = 5, AXIS_Y = LANES * LANE + 14;

function ticksOf(from, to, most) {
  const [step, months] = STEPS.find(([size]) => (to - from) / size <= most) ?? STEPS.at(-1);
  const ticks = [];
  if (months) {
    const first = new Date(from);
    for (let month = Math.floor((first.getUTCFullYear() * 12 + first.getUTCMonth()) / months) * months; ; month += months) {
      const moment = new Date(0).setUTCFullYear(0, month);
      if (moment > to) return ticks;
      if (month >= 12) ticks.push([moment, dateText(moment, months < 12 ? 1 : 0)]);
    }
  }
  for (let moment = Math.ceil(from / step) * step; moment <= to; moment += step) {
    ticks.push([moment, moment % DAY ? clockText(moment) : dateText(moment, 2)]);
  }
  return ticks;
}

const RULER = document.createElement("canvas").getContext("2d");

function widthOf([, text, kind]) {
  RULER.font = `${kind === "event" ? 600 : 400} 12.5px system-ui, "Segoe UI", "Noto Sans", sans-serif`;
  return RULER.measureText(`${text} `).width;
}

class Axis {
  // A bar has a `start`, an `end`, and `words`: each an id, a text and a kind.
  constructor(bars, written) {
    this.bars = bars.sort((one, other) => one.start - other.start || other.end - one.end);
    this.written = written;
    this.lit = new Map();
    this.band = null;
    this.picture = svg("svg", { height: AXIS_Y + 30, tabindex: 0, role: "group", "aria-label": "Timeline. Plus and minus zoom, the arrow keys move, and 0 shows all." });
    const button = (label, name, action) => Object.assign(html("button", { type: "button", "aria-label": name }, label), { onclick: action });
    const buttons = [button("−", "Zoom out", () => this.zoom(2)), button("+", "Zoom in", () => this.zoom(0.5)), button("All", "Show all", () => this.fit(0))];
    this.element = html("section", { class: "axis" }, html("h2", {}, "Timeline", html("span", {}, ...buttons)), this.picture);
    this.fit(bars.length > 30 ? 0.04 : 0); // a stray century would crush the rest
    this.listen();
    new ResizeObserver(() => this.draw()).observe(this.picture);
  }

  fit(strays) {
    const skipped = Math.floor(strays * this.bars.length);
    const start = this.bars[skipped].start, end = this.bars.map((bar) => bar.end).sort((a, b) => b - a)[skipped];
    const length = Math.max(end - start, HOUR);
    this.show(start - 0.04 * length, 1.2 * length);
  }

  show(from, length) {
    this.length = Math.min(Math.max(length, 4 * MINUTE), 13000 * YEAR);
    this.from = Math.min(Math.max(from, -2500 * YEAR), 8100 * YEAR);
    this.draw();
  }

  zoom(factor, share = 0.5) {
    const length = Math.min(Math.max(this.length * factor, 4 * MINUTE), 13000 * YEAR);
    this.show(this.from + share * (this.length - length), length);
  }

  listen() {
    const { picture } = this, pointers = new Map();
    const shareOf = (x) => (x - picture.getBoundingClientRect().left) / picture.clientWidth;
    const move = (share) => this.show(this.from + share * this.length, this.length);
    picture.addEventListener("wheel", (event) => {
      event.preventDefault();
      if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) move(event.deltaX / picture.clientWidth);
      else this.zoom(Math.exp(Math.max(-0.4, Math.min(0.4, event.deltaY / (event.ctrlKey ? 80 : 300)))), shareOf(event.clientX));
    }, { passive: false });
    picture.addEventListener("pointerdown", (event) => pointers.set(event.pointerId, shareOf(event.clientX)));
    picture.addEventListener("pointermove", (event) => {
      const was = pointers.get(event.pointerId), now = shareOf(event.clientX);
      if (was === undefined || Math.abs(now - was) * picture.clientWidth < 2) return;
      picture.setPointerCapture(event.pointerId);
      const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
      if (other === undefined) move(was - now);
      else this.zoom((Math.abs(was - other) + 0.02) / (Math.abs(now - other) + 0.02), other);
      pointers.set(event.pointerId, now);
    });
    for (const name of ["pointerup", "pointercancel", "pointerleave"]) picture.addEventListener(name, (event) => pointers.delete(event.pointerId));
    const zoomIn = () => this.zoom(0.5);
    const keys = { "+": zoomIn, "=": zoomIn, "-": () => this.zoom(2), 0: () => this.fit(0), ArrowLeft: () => move(-0.2), ArrowRight: () => move(0.2) };
    picture.addEventListener("keydown", (event) => {
      if (!(event.key in keys) || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      keys[event.key]();
    });
  }

  // `band` is the stretch in which the item pointed at lies. It is brought into view, unless the pointer is here.
  light(lit, band, isSource) {
    [this.lit, this.band] = [lit, band];
    const near = band && (band.start ?? band.end);
    const isHidden = near !== null && ((band.end ?? near) < this.from || near > this.from + this.length);
    if (isHidden && !isSource) this.from = near - this.length / 3;
    if (isSource) this.paint();
    else this.draw();
  }

  x(moment) {
    return Math.max(-9, Math.min(this.picture.clientWidth + 9, ((moment - this.from) / this.length) * this.picture.clientWidth));
  }

  draw() {
    const width = this.picture.clientWidth, to = this.from + this.length;
    if (!width) return;
    this.shade = svg("rect", { class: "band", y: 0, height: AXIS_Y });
    const nodes = [this.shade];
    for (const [moment, label] of ticksOf(this.from, to, width / 85)) {
      const x = this.x(moment);
      if (x > 0 && x < width - 6 * label.length) nodes.push(svg("path", { class: "grid", d: `M${x} 0V${AXIS_Y + 20}` }), svg("text", { class: "tick", x: x + 4, y: AXIS_Y + 20 }, label));
    }
    nodes.push(svg("path", { class: "base", d: `M0 ${AXIS_Y}H${width}` }));
    if (this.written !== null && this.written > this.from && this.written < to) {
      const x = this.x(this.written);
      nodes.push(svg("path", { class: "written", d: `M${x} 0V${AXIS_Y}` }, svg("title", {}, "When the text was written")));
    }
    const lanes = Array.from({ length: LANES }, () => []), dots = [], labels = [];
    const weight = (bar) => bar.words.some(([id]) => this.lit.has(id)) * 1000 + bar.words.filter((word) => word[2] === "event").length;
    for (const bar of this.bars.filter((one) => one.end > this.from && one.start < to).sort((a, b) => weight(b) - weight(a))) {
      const left = this.x(bar.start), span = this.x(bar.end) - left;
      const mark = { class: "dot time", "data-id": bar.words[0][0], "data-ids": JSON.stringify(bar.words.map(([id]) => id)) };
      dots.push(svg("rect", { ...mark, x: left - (span < 8) * (4 - span / 2), y: AXIS_Y - 4, width: Math.max(span, 8), height: 8, rx: 4 }));
      const words = this.wordsOf(bar, width), length = 11 + words.reduce((sum, word) => sum + widthOf(word), 0);
      const x = Math.max(0, Math.min(left, width - length)), right = Math.max(x + length, left + span);
      const lane = lanes.findIndex((taken) => taken.every(([low, high]) => right + 4 < low || high + 4 < x));
      if (lane < 0) continue;
      lanes[lane].push([x, right]);
      const y = AXIS_Y - 8 - (lane + 1) * LANE;
      nodes.push(svg("path", { class: "stem", d: `M${left} ${y + 10}V${AXIS_Y}` }));
      const spans = words.map(([id, text, kind]) => svg("tspan", { class: kind, "data-id": id }, `${text} `));
      const box = svg("rect", { x, y, width: right - x, height: 21, rx: 5, "data-id": mark["data-id"] });
      labels.push(svg("g", { class: "bar", "data-ids": mark["data-ids"] }, box, svg("text", { x: x + 7, y: y + 15 }, ...spans)));
    }
    this.picture.replaceChildren(...nodes, ...dots, ...labels);
    this.paint();
  }

  // The time's own words, and as many events as fit, the one pointed at first.
  wordsOf(bar, width) {
    const events = bar.words.filter((word) => word[2] === "event");
    const shown = [...events].sort((a, b) => this.lit.has(b[0]) - this.lit.has(a[0])).slice(0, width < 600 ? 1 : 3);
    const more = events.length > shown.length ? [[bar.words[0][0], `+${events.length - shown.length}`, "more"]] : [];
    return [bar.words[0], ...events.filter((word) => shown.includes(word)), ...more].map(([id, text, kind], at, all) => {
      const comma = kind === "event" && all[at + 1]?.[2] === "event" ? "," : "";
      return [id, (text.length > 26 ? `${text.slice(0, 25)}…` : text) + comma, kind];
    });
  }

  paint() {
    const { band } = this, isShown = band && (band.start ?? band.end) !== null;
    const left = isShown ? this.x(band.start ?? -Infinity) : 0;
    if (this.shade) fill(this.shade, { x: left, width: isShown ? Math.max(2, this.x(band.end ?? Infinity) - left) : 0 }, []);
    for (const node of this.picture.querySelectorAll("[data-ids]")) {
      node.classList.toggle("lit", JSON.parse(node.dataset.ids).some((id) => this.lit.get(id) === "lit"));
    }
  }
}
