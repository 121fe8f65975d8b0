// How soon the app answers, in real Chromium: node bench/app.mjs INPUT...
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { clickPoint, driver, open, run, serve, startBrowser, stopAll, text, until } from "../test/browser.mjs";

const GAMES = 30;
const inputs = process.argv.slice(2).map((path) => resolve(path));

function report(name, times) {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share) => sorted[Math.floor(share * (sorted.length - 1))].toFixed(1);
  console.log(`${name}: median ${at(0.5)} ms, nine in ten ${at(0.9)}, slowest ${at(1)}, of ${times.length}`);
}

async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

// In the page: from a click to the frame that first shows each answer.
const WATCH = `
  window.answered = new Promise((done) => addEventListener("click", ({ timeStamp }) => {
    const times = {};
    const look = () => {
      if (document.querySelector(".mover td[id$=scn]").textContent) times.values ??= performance.now() - timeStamp;
      if (document.querySelector(".offer.live")) times.advice ??= performance.now() - timeStamp;
      if (times.values && times.advice) done(times);
      else requestAnimationFrame(look);
    };
    requestAnimationFrame(look);
  }, { once: true }));`;

const lines = run("convert", ...inputs, "--to", "moves", "--sample", "2000", "--min-plies", "20").split("\n");
const games = lines.slice(0, GAMES).map((line) => line.match(/[a-o]\d+/g));

const started = performance.now();
const server = await serve([...inputs, "--rebuild"]);
async function explore(points) {
  const side = (done) => (done % 2 ? "white" : "black");
  const start = { width: 15, height: 15, rule: "freestyle", k: 5, stones: [] };
  const line = { start, moves: points.map((point, done) => ({ player: side(done), point })), next: side(points.length) };
  const body = JSON.stringify({ place: { line, done: points.length }, page: 0 });
  return (
    await fetch(`${server.url}api/explore`, { method: "POST", headers: { "Content-Type": "application/json" }, body })
  ).json();
}
await until(async () => (await explore([])) !== null);
const seconds = ((performance.now() - started) / 1000).toFixed(1);
const peak =
  process.platform === "linux" ? /VmHWM:\s*(.*)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))[1] : "not known";
console.log(`${(await explore([])).allGames} games read and indexed in ${seconds} s; peak memory ${peak}`);

const positions = games.flatMap((points) => [0, 1, 3, 8, 16].map((done) => points.slice(0, done)));
const served = [];
const printed = [];
for (const points of positions) {
  served.push(await timed(() => explore(points)));
  printed.push(await timed(() => run("explore", ...inputs, "--cache", "cache", "--at", points.join(" "))));
}
report("a position, from the server", served);
report("a position, from the explore command", printed);

await startBrowser();
const clicks = [];
for (const points of games) {
  await open(`${server.url}games/board.html#moves=${points.slice(0, 14).join("")}&ply=15`);
  await until(async () => Boolean(await text(".offer.live")));
  // The engine is still at work on the last position when each click comes.
  for (const point of points.slice(14, 18)) {
    await driver.executeScript(WATCH);
    await clickPoint(point);
    clicks.push(await driver.executeScript("return window.answered"));
  }
}
report(
  "M and the SCNs after a click",
  clicks.map((click) => click.values),
);
report(
  "first advice after a click",
  clicks.map((click) => click.advice),
);

const listing = await timed(async () => {
  await open(`${server.url}index.html`);
  await until("#count", /\d games?/);
});
console.log(`the list opens in ${listing.toFixed(0)} ms`);
const turns = [];
for (let turn = 0; turn < 10; turn++) {
  turns.push(
    await timed(() =>
      driver.executeScript(`document.querySelector("[aria-label='Next page']")?.click(); document.body.offsetHeight`),
    ),
  );
}
report("its next page", turns);
await stopAll();
