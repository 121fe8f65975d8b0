// Requests to the server, for the pages that have one.

import type { Api } from "../types.ts";
import { part } from "./dom.ts";

/** The server's own reason for giving no answer. */
export class Refusal extends Error {}

export async function post(url: string, request: RequestInit): Promise<unknown> {
  const response = await fetch(url, { method: "POST", ...request });
  if (!response.ok) throw new Refusal(await response.text());
  return response.json();
}

/** @param folder the way from the page to the server's paths */
export async function askServer<Path extends keyof Api>(
  folder: string,
  path: Path,
  question: Api[Path][0],
  signal?: AbortSignal,
): Promise<Api[Path][1]> {
  const request = { signal, body: JSON.stringify(question), headers: { "Content-Type": "application/json" } };
  return (await post(folder + path, request)) as Api[Path][1];
}

/** Fills the page's list of players' names. Without it, a name can still be typed. */
export async function offerNames(folder: string): Promise<void> {
  const names = await askServer(folder, "players", null).catch(() => []);
  part("names").replaceChildren(...names.map((name) => new Option(name)));
}
