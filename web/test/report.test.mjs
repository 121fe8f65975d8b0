// The report in real Chromium. GOBANG_SCN names the binary; SCREENSHOTS, a folder for pictures.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Builder, By, Key, logging } from "selenium-webdriver";
import chrome from "selenium-webdriver/chrome.js";

const root = fileURLToPath(new URL("../..", import.meta.url));
const home = mkdtempSync(join(tmpdir(), "gobang-scn-pages-"));
const MARKUP = "</script><b id=injected>{{data}}";
let driver;

const onPath = (name) => execFileSync("which", [name], { encoding: "utf8" }).trim();
const find = (selector) => driver.findElement(By.css(selector));
// One step, since the page may redraw between finding a node and reading it.
const text = (selector) => driver.executeScript("return document.querySelector(arguments[0]).textContent", selector);
const press = (key) => driver.actions().sendKeys(key).perform();
const open = (page, run = "out") => driver.get(pathToFileURL(join(home, run, "report/")).href + page);
const all = (selector, property) =>
  driver.executeScript(`return [...document.querySelectorAll(arguments[0])].map((node) => node.${property})`, selector);

function rowsOf(game, run = "out") {
  const [names, ...lines] = readFileSync(join(home, run, "plies.csv"), "utf8").trim().split("\n").map((line) => line.split(","));
  const rows = lines.map((cells) => Object.fromEntries(names.map((name, place) => [name, cells[place]])));
  return rows.filter((row) => row.game === String(game));
}

before(async () => {
  const trap = "f8 i7 g8 j6 h9 k5 m3 a1 h10 l4 a15 h8";
  writeFileSync(join(home, "odd.csv"), `black,white,rule,moves\n${MARKUP},Trapper,renju,${trap}\n`);
  const inputs = [join(root, "fixtures"), join(home, "odd.csv")];
  const binary = process.env.GOBANG_SCN ?? join(root, "target/release/gobang-scn");
  execFileSync(binary, ["analyze", ...inputs, "--prove", "--html", "--plot", "none", "-q", "-o", join(home, "out")]);
  execFileSync(binary, ["analyze", inputs[0], "--margins", "1000,3000", "--html", "--plot", "none", "-q", "-o", join(home, "margins")]);
  const review = ["--review", "--review-nodes", "1000", "--proof-nodes", "1000", "--html", "--plot", "none", "-q"];
  execFileSync(binary, ["analyze", inputs[0], ...review, "-o", join(home, "reviewed")]);
  const options = new chrome.Options().setChromeBinaryPath(onPath("chromium")).setLoggingPrefs({ browser: "SEVERE" });
  options.addArguments("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--window-size=1300,950");
  options.addArguments("--disable-background-networking", "--disable-component-update", "--disable-sync");
  options.addArguments(`--user-data-dir=${join(home, "profile")}`, ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []));
  const service = new chrome.ServiceBuilder(onPath("chromedriver"));
  driver = await new Builder().forBrowser("chrome").setChromeOptions(options).setChromeService(service).build();
});

after(async () => {
  await driver?.quit();
  rmSync(home, { recursive: true, force: true, maxRetries: 5 });
});

test("the index sorts, totals and finds games, and names stay text", async () => {
  await open("index.html");
  await find("#sort-4").click();
  const lengths = (await all("#rows td:nth-child(5)", "textContent")).map(Number);
  assert.equal(lengths.length, 13);
  assert.deepEqual(lengths, lengths.toSorted((a, b) => a - b));
  await find("#search").sendKeys("trapper");
  assert.equal(await text("#count"), "1 of 13 games");
  await find("#show-players").click();
  assert.deepEqual((await all("#rows tr:last-child td", "textContent")).slice(0, 5), ["Trapper", "1", "1", "0", "0"]);
  await find("#show-games").click();
  await find("#rows a").click();
  assert.ok((await text("h1")).startsWith(`Game 13: ${MARKUP} (Black)`));
  assert.deepEqual(await all("#injected", "id"), []);
});

test("every ply shows the values of plies.csv", async () => {
  await open("games/1.html");
  const shown = (m) => ({ 1000000: "win", "-1000000": "loss" })[m] ?? m;
  const rows = rowsOf(1);
  assert.ok(rows.some((row) => row.proof));
  for (const row of rows) {
    const [player, chance, m, scn, best, played, situation] = await all("#values dd", "textContent");
    assert.deepEqual(
      [player.toLowerCase(), m, scn.replace("∞", "inf"), best, played, situation],
      [row.player, shown(row.m), row.scn_8000, row.best_move, shown(row.m_played), row.situation],
    );
    assert.ok(Math.abs(parseFloat(chance) - 100 * row.win_chance) < 0.051);
    assert.deepEqual(await all("#board .stone", "dataset.point"), rows.slice(0, row.ply - 1).map((earlier) => earlier.move));
    assert.equal((await all("#board .line", "dataset.point")).join(" "), row.proof_line);
    await press(Key.ARROW_RIGHT);
  }
  assert.match(await text("#status"), /^The final position/);
});

test("buttons, curves, marks and the threshold switch all steer the page", async () => {
  const game = [...Array(12).keys()].map((place) => place + 1).find((number) => rowsOf(number).some((row) => row.mark));
  const rows = rowsOf(game);
  await open(`games/${game}.html`);
  await press("n");
  assert.match(await text("#status"), new RegExp(`^Ply ${rows.find((row) => row.mark).ply}:`));
  const dots = await driver.findElements(By.css("#charts svg:last-child circle"));
  await driver.actions().move({ origin: dots[6] }).click().perform();
  await find("#back").click();
  assert.match(await text("#status"), /^Ply 6:/);
  await press("t");
  assert.equal(await text("#value-scn"), rows[5].scn_2000);
});

test("rise and fall follow the margin switch, which only a run with margins has", async () => {
  await open("games/1.html");
  assert.equal(await find("#margin-switch").isDisplayed(), false);
  const row = rowsOf(1, "margins")[8];
  await open("games/1.html#ply=9", "margins");
  assert.deepEqual([await text("#value-rise"), await text("#value-fall")], [row.rise_1000, row.fall_1000]);
  await find("#margin option:last-child").click();
  assert.deepEqual([await text("#value-rise"), await text("#value-fall")], [row.rise_3000, row.fall_3000]);
  assert.match(await text("#charts svg:last-child"), /Fall by 3000/);
});

test("a marked move comes with the better one and its line, in place of the search's move", async () => {
  const rows = [...Array(12).keys()].flatMap((place) => rowsOf(place + 1, "reviewed"));
  const row = rows.find((one) => one.mark && !one.proof);
  await open(`games/${row.game}.html#ply=${row.ply}`, "reviewed");
  assert.match(await text("#status"), new RegExp(`Better was ${row.advice}`));
  assert.deepEqual(await all("#board .advice", "dataset.point"), [row.advice]);
  assert.deepEqual(await all("#board .best", "dataset.point"), []);
  assert.equal((await all("#board .line", "dataset.point")).join(" "), row.advice_line);
  assert.ok(Math.abs(parseFloat(await text("#value-cost")) - 100 * row.cost) < 0.051);
  assert.match(await text("#summary"), /^Accuracy: Black \d+%, White \d+%/);
});

test("a forbidden block is shown as such", async () => {
  await open("games/13.html#ply=11");
  assert.deepEqual(await all("#board .foul", "dataset.point"), ["h8"]);
  assert.match(await text("#status"), /White has a proven win/);
});

test("pages fit a desktop and a phone, and log no error", async () => {
  for (const [width, height] of [[1300, 900], [375, 740]]) {
    const metrics = { width, height, deviceScaleFactor: 1, mobile: false };
    await driver.sendDevToolsCommand("Emulation.setDeviceMetricsOverride", metrics);
    for (const [name, page] of [["index", "index.html"], ["game", `games/1.html#ply=${rowsOf(1).length - 6}`]]) {
      await open(page);
      assert.ok((await driver.executeScript("return document.documentElement.scrollWidth")) <= width);
      if (process.env.SCREENSHOTS) {
        writeFileSync(join(process.env.SCREENSHOTS, `${name}-${width}.png`), await driver.takeScreenshot(), "base64");
      }
    }
  }
  assert.deepEqual(await driver.manage().logs().get(logging.Type.BROWSER), []);
});
