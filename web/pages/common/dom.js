// gobang-scn: making elements. Text reaches a page only as text nodes, never as markup.
/* exported byId, part, filled, html, svg, button, refill, tableOf, rowOf, isTyping */
"use strict";

/** @typedef {Record<string, string | number | boolean>} Attributes */
/** @typedef {Node | string} Child */

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page lacks #${id}`);
  return element;
}

/** @type {(id: string) => HTMLElement} */
const part = (id) => byId(id, HTMLElement);

/**
 * An attribute that is `false` is left out.
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes: Attributes, ...children: Child[]) => HTMLElement} */
const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes: Attributes, ...children: Child[]) => SVGElement} */
const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * @param {string} key differs wherever the action does, since `refill` goes by the markup
 * @param {Child} label
 * @param {() => void} action
 * @param {Attributes} attributes
 */
function button(key, label, action, attributes = {}) {
  const element = html("button", { type: "button", "data-key": key, ...attributes }, label);
  element.addEventListener("click", action);
  return element;
}

/**
 * Replaces those of `holder`'s children that differ. An answer that arrives must not take a button
 * from under a finger or the focus from the keyboard, and what stays need not be painted again.
 * @param {Element} holder
 * @param {Child[]} children
 */
function refill(holder, children) {
  const controls = () => /** @type {HTMLElement[]} */ ([...holder.querySelectorAll("a, button")]);
  const focused = holder.contains(document.activeElement)
    ? controls().findIndex((control) => control === document.activeElement)
    : -1;
  const old = [...holder.childNodes];
  children.forEach((child, place) => {
    const node = typeof child === "string" ? new Text(child) : child;
    if (!old[place]) holder.append(node);
    else if (!node.isEqualNode(old[place])) old[place].replaceWith(node);
  });
  for (const node of old.slice(children.length)) node.remove();
  if (focused >= 0) (controls()[focused] ?? controls()[0])?.focus({ preventScroll: true });
}

/** @type {(names: string[], rows: HTMLElement[]) => HTMLElement} */
function tableOf(names, rows) {
  const head = html("tr", {}, ...names.map((name) => html("th", { scope: "col" }, name)));
  return html("table", {}, html("thead", {}, head), html("tbody", {}, ...rows));
}

/** @type {(cells: Child[], attributes?: Attributes) => HTMLElement} */
const rowOf = (cells, attributes = {}) => html("tr", attributes, ...cells.map((cell) => html("td", {}, cell)));

/**
 * Whether a key is meant for a field or for the browser, and so is no shortcut.
 * @param {KeyboardEvent} event
 */
function isTyping(event) {
  const isField = event.target instanceof Element && event.target.matches("input, select, textarea");
  return isField || event.altKey || event.ctrlKey || event.metaKey;
}
