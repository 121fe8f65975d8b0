// A page's state, in the part of its address after #.

export type State = Record<string, string>;

/** Browsers refuse more than a hundred or so changes of the address in a row. */
const ADDRESS_BURST = 40;
const ADDRESS_PAUSE_MS = 400;
const addressWriter = { credit: ADDRESS_BURST, waiting: null as string | null };

export const parseState = (text: string): State => Object.fromEntries(new URLSearchParams(text));

export const spellState = (state: State): string =>
  String(new URLSearchParams(Object.entries(state).filter((entry) => entry[1] !== "")));

export function readAddress(): State {
  addressWriter.waiting = null;
  return parseState(location.hash.slice(1));
}

export function flushAddress(): void {
  if (addressWriter.waiting !== null) history.replaceState(null, "", `#${addressWriter.waiting}`);
  addressWriter.waiting = null;
}

/** @param isNewEntry whether Back returns to the state before it */
export function writeAddress(state: State, isNewEntry: boolean = false): void {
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
