// gobang-scn: requests to the server, for the pages that have one.
/* global part */
/* exported Refusal, post, askServer, offerNames */
"use strict";

/** The server's own reason for giving no answer. */
class Refusal extends Error {}

/** @type {(url: string, request: RequestInit) => Promise<unknown>} */
async function post(url, request) {
  const response = await fetch(url, { method: "POST", ...request });
  if (!response.ok) throw new Refusal(await response.text());
  return response.json();
}

/**
 * @template {keyof Api} Path
 * @param {string} folder the way from the page to the server's paths
 * @param {Path} path
 * @param {Api[Path][0]} question
 * @param {AbortSignal} [signal]
 */
async function askServer(folder, path, question, signal) {
  const request = { signal, body: JSON.stringify(question), headers: { "Content-Type": "application/json" } };
  return /** @type {Api[Path][1]} */ (await post(folder + path, request));
}

/**
 * Fills the page's list of players' names. Without it, a name can still be typed.
 * @param {string} folder
 */
async function offerNames(folder) {
  const names = await askServer(folder, "players", null).catch(() => []);
  part("names").replaceChildren(...names.map((name) => new Option(name)));
}
