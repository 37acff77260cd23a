"use strict";
// Every string from the report reaches the page as a text node or an attribute, never as markup.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child || child === 0) node.append(child);
  return node;
}

const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const faint = (...text) => html("p", { class: "faint" }, text);

function section(id, title, tag, ...children) {
  const heading = html("h2", {}, title, tag && html("span", { class: "tag" }, tag));
  return html("section", { id }, heading, children);
}

function table(headings, rows) {
  const row = (tag, cells) => html("tr", {}, cells.map((cell) => html(tag, {}, cell)));
  const body = rows.map((cells) => row("td", cells));
  return html("div", { class: "scroll" }, html("table", {}, row("th", headings), body));
}

function inUnits(value, units) {
  let unit = 0;
  for (; value >= 999.5 && unit + 1 < units.length; ++unit) value /= 1000;
  return Number(value.toPrecision(3)) + units[unit];
}

const duration = (nanoseconds) => inUnits(nanoseconds, [" ns", " µs", " ms", " s"]);
const size = (bytes) => inUnits(bytes, [" B", " kB", " MB", " GB", " TB"]);
const amount = (count) => inUnits(count, ["", "k", "M", "G", "T", "P"]);
const percent = (share) => (share === null ? "–" : `${Math.round(100 * share)} %`);
const per = (part, whole) => (whole ? amount(part / whole) : "–");
const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const largest = (numbers) => numbers.reduce((most, number) => Math.max(most, number), 0);
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
