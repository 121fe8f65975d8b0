// gobang-scn: what all pages share. Text reaches a page only as text nodes, never as markup.
/* exported WIN, SIDES, byId, html, svg, pageData, other, resultText */
"use strict";

const WIN = 1000000;
const SIDES = { black: "Black", white: "White" };

/** @typedef {Record<string, string | number>} Attributes */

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

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes: Attributes, ...children: (Node | string)[]) => HTMLElement} */
const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes: Attributes, ...children: (Node | string)[]) => SVGElement} */
const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @returns {unknown} */
const pageData = () => JSON.parse(byId("data", HTMLScriptElement).text);

/** @type {(side: Side) => Side} */
const other = (side) => (side === "black" ? "white" : "black");

/** @type {(game: Game) => string} */
const resultText = ({ result }) => (result === null ? "no result" : result === "draw" ? "draw" : `${SIDES[result]} wins`);
