"use strict";
// Making elements, and writing dates. Users' text is only ever appended as a text node.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const MINUTE = 60e3, HOUR = 60 * MINUTE, DAY = 24 * HOUR, YEAR = 365.2425 * DAY;
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

// How much of a moment must be written: 0 the year, 1 the month, 2 the day, 3 the clock.
function detailOf(moment) {
  const date = new Date(moment);
  return moment % DAY ? 3 : date.getUTCDate() > 1 ? 2 : date.getUTCMonth() ? 1 : 0;
}

function dateText(moment, detail) {
  const date = new Date(moment);
  const parts = [date.getUTCDate(), MONTHS[date.getUTCMonth()], date.getUTCFullYear()].slice(2 - Math.min(detail, 2));
  return parts.join(" ") + (detail > 2 ? `, ${clockText(moment)}` : "");
}
const clockText = (moment) => new Date(moment).toISOString().slice(-13, moment % MINUTE ? -5 : -8);

// An end is open: up to 1 January 1946 is "by 1945".
function spanText(start, end) {
  const detail = Math.max(...[start, end].filter((one) => one !== null).map(detailOf));
  const first = start !== null && dateText(start, detail);
  const last = end !== null && dateText(detail > 2 ? end : end - 1, detail);
  if (first && last) return first === last ? first : `${first} – ${last}`;
  return first ? `${first} or later` : last ? `by ${last}` : "";
}

// One stop of the Tab key for a whole list, and the arrow keys within it.
function roving(container, items) {
  items.forEach((item, number) => (item.tabIndex = number ? -1 : 0));
  container.addEventListener("focusin", ({ target }) => {
    if (items.includes(target)) for (const item of items) item.tabIndex = item === target ? 0 : -1;
  });
  container.addEventListener("keydown", (event) => {
    const at = items.indexOf(event.target);
    const moves = { ArrowRight: at + 1, ArrowDown: at + 1, ArrowLeft: at - 1, ArrowUp: at - 1, Home: 0, End: items.length - 1 };
    if (at < 0 || !(event.key in moves)) return;
    event.preventDefault();
    items[moves[event.key]]?.focus();
  });
}
