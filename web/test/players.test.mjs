// Profiles and the opponent model, served and from disk.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { Key } from "selenium-webdriver";
import {
  SCREENS,
  all,
  click,
  clickPoint,
  driver,
  find,
  home,
  loggedErrors,
  open,
  parseCsv,
  points,
  run,
  screenshot,
  serve,
  startBrowser,
  stopAll,
  text,
  until,
  useScreen,
} from "./browser.mjs";

const MARKUP = "<img id=injected>";
let server;

before(async () => {
  const own = Array.from(
    { length: 30 },
    (_, game) => `Guest${game},${["Star Ann", "ANN STAR"][game % 2]},black,h8 j10 a1 g9 i8 a15 j8 o1 k8`,
  );
  const others = Array.from({ length: 40 }, (_, game) => `${game < 20 ? MARKUP : "Third"},Other,${["white", "draw"][game % 2]},h8 h9`);
  writeFileSync(join(home, "games.csv"), `black,white,result,moves\n${[...own, ...others].join("\n")}\n`);
  run("analyze", "games.csv", "--review", "--review-nodes", "300", "--proof-nodes", "300", "--plot", "none");
  run("profile", "out", "--player", "star ann", "--against", MARKUP, "--plot", "none");
  server = await serve(["out"]);
  await startBrowser();
});
after(stopAll);

test("a profile's page has the table's figures, and its costliest move leads to the board", async () => {
  await open(pathToFileURL(join(home, "out/profile/profile.html")).href);
  assert.deepEqual([await text("h1"), await all("#injected")], [`ANN STAR and ${MARKUP}`, []]);
  const [score] = parseCsv(readFileSync(join(home, "out/profile/profile.csv"), "utf8"));
  assert.equal(await text("#score-all td:nth-child(2)"), `0%0% to ${Math.round(100 * score.high)}%, 30 games`);
  assert.match(await text("section li"), /^Score, all: lower/);
  await useScreen(SCREENS.upright);
  assert.ok((await driver.executeScript("return document.documentElement.scrollWidth")) <= SCREENS.upright[0]);
  await screenshot("profile");
  await useScreen([1400, 1000]);
  const [costliest] = parseCsv(readFileSync(join(home, "out/profile/costliest.csv"), "utf8"));
  await click(".costliest a");
  await until("#status", new RegExp(`^Ply ${costliest.ply}: White is to move, and plays ${costliest.played}`));
});

test("the list joins a player's spellings, and leads by the profile to the likely moves", async () => {
  await open(`${server.url}index.html#view=players&q=star`);
  await until(() => all("#rows tr:first-child td:nth-child(-n+2)"), ["ANN STAR", "30"]);
  await click("#rows a");
  await click("#profile[href*=ANN]");
  await until("h1", "ANN STAR");
  await click(".trees a");
  const expected = parseCsv(run("profile", "out", "--player", "ann star", "--at", "h8"));
  await until(
    () => all("#forecast tbody tr:first-child td:nth-child(-n+4)"),
    ["j10", ...[expected[0].probability, expected[0].field_probability].map((share) => `${Math.round(100 * share)}%`), "30"],
  );
  assert.ok((await points(".likely")).includes("j10"));
  assert.deepEqual(await loggedErrors(), []);
  await find("#explored-player").sendKeys(Key.chord(Key.CONTROL, "a"), "Star", Key.ENTER);
  await until("#forecast", /No player is called "Star"; the nearest names are "ANN STAR"/);
});

test("the model can be sparred against", async () => {
  await open(`${server.url}games/board.html#tab=sparring&level=player&opponent=star+ann`);
  // It draws its move by lot, and takes the player's own nineteen times in twenty.
  await driver.executeScript("Math.random = () => 0");
  await click("#play-black");
  await clickPoint("h8");
  await until(() => points(".stone"), ["h8", "j10"]);
});
