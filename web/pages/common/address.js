// gobang-scn: a page's state, in the part of its address after #.
/* exported parseState, spellState, readAddress, flushAddress, writeAddress */
"use strict";

/** @typedef {Record<string, string>} State */

/** Browsers refuse more than a hundred or so changes of the address in a row. */
const ADDRESS_BURST = 40;
const ADDRESS_PAUSE_MS = 400;
const addressWriter = { credit: ADDRESS_BURST, waiting: /** @type {string | null} */ (null) };

/** @type {(text: string) => State} */
const parseState = (text) => Object.fromEntries(new URLSearchParams(text));

/** @type {(state: State) => string} */
const spellState = (state) => String(new URLSearchParams(Object.entries(state).filter((entry) => entry[1] !== "")));

/** @returns {State} */
function readAddress() {
  addressWriter.waiting = null;
  return parseState(location.hash.slice(1));
}

function flushAddress() {
  if (addressWriter.waiting !== null) history.replaceState(null, "", `#${addressWriter.waiting}`);
  addressWriter.waiting = null;
}

/**
 * @param {State} state
 * @param {boolean} isNewEntry whether Back returns to the state before it
 */
function writeAddress(state, isNewEntry = false) {
  const text = spellState(state);
  if (text === (addressWriter.waiting ?? location.hash.slice(1))) return;
  if (isNewEntry) {
    flushAddress();
    history.pushState(null, "", `#${text}`);
    return;
  }
  addressWriter.waiting = text;
  if (addressWriter.credit > 0) {
    addressWriter.credit -= 1;
    flushAddress();
  }
}

setInterval(() => {
  if (addressWriter.waiting === null) addressWriter.credit = Math.min(ADDRESS_BURST, addressWriter.credit + 1);
  flushAddress();
}, ADDRESS_PAUSE_MS);
// A click may leave the page.
addEventListener("click", flushAddress, { capture: true });
