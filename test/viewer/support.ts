import { existsSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { type Browser, chromium, firefox } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { describeNeeding } from "../support/reference.js";

export const HOSTILE = "</script><img src=x onerror=alert(1)>";

const onPath = (...names) =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);

const chromiumPath = onPath("chromium", "chromium-browser");
const firefoxPath = onPath("firefox-esr", "firefox");

export const describeInChromium = (title, body) =>
  describeNeeding("Chromium on the PATH", chromiumPath !== undefined, title, body);

export const launchChromium = () =>
  chromium.launch({ executablePath: chromiumPath, args: ["--disable-gpu", "--disable-quic"] });

/** This channel drives a stock Firefox. From 1.65, Playwright sends it a command that the ESR does not know. */
const launchFirefox = () =>
  firefox.launch({
    channel: "moz-firefox",
    executablePath: firefoxPath,
    firefoxUserPrefs: { "ui.prefersReducedMotion": 1 },
  });

/** One suite for each browser. `body` is given its name and a way to get the running browser. */
export function describeInBrowsers(title, body) {
  for (const [name, path, launch] of [
    ["Chromium", chromiumPath, launchChromium],
    ["Firefox", firefoxPath, launchFirefox],
  ]) {
    describeNeeding(`${name} on the PATH`, path !== undefined, `${title} in ${name}`, () => {
      let browser: Browser;
      beforeAll(async () => {
        browser = await launch();
      });
      afterAll(() => browser?.close());
      body(name, () => browser);
    });
  }
}

/** Writes a bot that plays as a bundled one does, after running `drawing` (source text) on its turn. */
export function writeArtist(folder, game, bundled, drawing) {
  const base = fileURLToPath(new URL(`../../bots/${game}/${bundled}/index.ts`, import.meta.url));
  const path = join(folder, "artist.ts");
  writeFileSync(
    path,
    `import base from ${JSON.stringify(base)};
    const HOSTILE = ${JSON.stringify(HOSTILE)};
    export default {
      ...base,
      name: HOSTILE,
      setup: (turn) => ({ count: 0, inner: base.setup?.(turn) }),
      play(turn, memory) {
        const { draw } = turn;
        const number = ++memory.count;
        ${drawing}
        base.play(turn, memory.inner);
      },
    };`,
  );
  return path;
}

/** A new tab costs more than most tests do, so those with the usual settings take turns in one. */
const sharedTabs = new WeakMap();
let visits = 0;

/** Opens a page, paused. The test fails if the page throws, shows a dialog or asks for anything. */
export async function openPage(browser, path, { hash = "", ...options } = {}) {
  const isUsual = Object.keys(options).length === 0;
  const settings = { viewport: { width: 1200, height: 760 }, reducedMotion: "reduce", offline: true };
  const page = (isUsual && sharedTabs.get(browser)) || (await browser.newPage({ ...settings, ...options }));
  if (isUsual) sharedTabs.delete(browser);
  // The query makes the tab load the file afresh, where a new hash alone would not.
  const url = `${pathToFileURL(path).href}?${++visits}`;
  const troubles = [];
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
  page.on("dialog", (dialog) => troubles.push("a dialog") && dialog.dismiss());
  page.on("request", (request) => !request.url().startsWith(url) && troubles.push(request.url()));
  onTestFinished(async () => {
    if (isUsual) {
      for (const event of ["pageerror", "console", "dialog", "request"]) page.removeAllListeners(event);
      sharedTabs.set(browser, page);
    } else await page.close();
    expect(troubles).toEqual([]);
  });
  await page.goto(url + hash);
  await page.waitForSelector("#turn:not(:empty)");
  return driverOf(page);
}

function driverOf(page) {
  const settle = () => page.evaluate(() => new Promise((done) => requestAnimationFrame(done)));
  const settled = (read) => async (argument) => {
    await settle();
    return read(argument);
  };
  return {
    page,
    text: settled((selector) => page.innerText(selector)),
    scrubTo: (turn) => page.fill("#scrubber", String(turn - 1)),
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
    /** The address's keys, once they have caught up and hold this text. */
    async address(expected) {
      await expect.poll(() => page.evaluate(() => location.hash), { timeout: 20_000 }).toContain(expected);
      return page.evaluate(() => location.hash);
    },
    async search(words) {
      await page.keyboard.press("/");
      await page.keyboard.type(`${words}\n`);
    },
    /** A hash of the board's pixels. */
    picture: settled(() =>
      page.$eval("#board", (canvas) => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return new Uint32Array(data.buffer).reduce((hash, pixel) => (Math.imul(hash, 31) + pixel) | 0);
      }),
    ),
    /** Where on the page the board has exactly this `#rrggbb` colour: a count, and a pixel in the thick of them. */
    find: settled((color) =>
      page.$eval(
        "#board",
        (canvas, wanted) => {
          const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
          const found = [];
          for (let at = 0; at < data.length; at += 4) {
            if (((data[at] << 16) | (data[at + 1] << 8) | data[at + 2]) === wanted) found.push(at / 4);
          }
          const all = new Set(found);
          const steps = [-3, -2, -1, 0, 1, 2, 3];
          const bulk = (pixel) =>
            steps.flatMap((y) => steps.filter((x) => all.has(pixel + y * canvas.width + x))).length;
          const middle = found
            .map((pixel) => [bulk(pixel), pixel])
            .sort(([one], [other]) => other - one)[0]?.[1];
          const { left, top } = canvas.getBoundingClientRect();
          return {
            count: found.length,
            x: left + (middle % canvas.width),
            y: top + Math.floor(middle / canvas.width),
          };
        },
        Number.parseInt(color.slice(1), 16),
      ),
    ),
  };
}
