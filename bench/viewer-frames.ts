/** Usage: node dist/bench/viewer-frames.js CHROMIUM PAGE.html... Plays the end of each game and times its frames. */
import { statSync } from "node:fs";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, chromium } from "playwright-core";
import { summariseLatency } from "../src/core/latency.js";
import { printTable } from "../src/io/terminal.js";

const FRAME_COUNT = 150;
/** Fleets are largest late in a game. */
const TURNS_BEFORE_THE_END = 40;

/** Runs in the page. */
async function timeFrames(count: number): Promise<number[]> {
  const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);
  const intervals: number[] = [];
  for (let last = await nextFrame(); intervals.length < count; last += intervals[intervals.length - 1]) {
    intervals.push((await nextFrame()) - last);
  }
  return intervals;
}

async function measure(browser: Browser, path: string): Promise<(string | number)[]> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, reducedMotion: "reduce" });
  const openedAt = performance.now();
  await page.goto(pathToFileURL(path).href);
  await page.waitForSelector("#turn:not(:empty)");
  const loadMs = performance.now() - openedAt;
  const lastFrame = Number(await page.getAttribute("#scrubber", "max"));
  await page.fill("#scrubber", String(Math.max(lastFrame - TURNS_BEFORE_THE_END, 0)));
  await page.click("#play");
  const intervals = await page.evaluate(timeFrames, FRAME_COUNT);
  await page.close();
  const { medianMs, maxMs } = summariseLatency(intervals);
  const perSecond =
    (1000 * FRAME_COUNT) / intervals.reduce((sum: number, each: number): number => sum + each);
  const figures = [statSync(path).size / 1000, loadMs, perSecond, medianMs, maxMs];
  return [basename(path), ...figures.map(Math.round)];
}

const [executablePath, ...paths]: string[] = process.argv.slice(2);
const browser: Browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
const rows: (string | number)[][] = [];
for (const path of paths) rows.push(await measure(browser, path));
await browser.close();
printTable(["page", "kB", "load ms", "frames/s", "median ms", "worst ms"], rows);
