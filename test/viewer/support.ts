import { existsSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { describeNeeding } from "../support/reference.js";

export const HOSTILE = "</script><img src=x onerror=alert(1)>";

const chromiumPath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
  .find(existsSync);

export const describeInChromium = (title, body) =>
  describeNeeding("Chromium on the PATH", chromiumPath !== undefined, title, body);

export const launchChromium = () =>
  chromium.launch({ executablePath: chromiumPath, args: ["--disable-gpu", "--disable-quic"] });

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

/** Opens a page, paused. The test fails if the page throws, shows a dialog or asks for anything. */
export async function openPage(browser, path, reducedMotion = "reduce") {
  const page = await browser.newPage({
    viewport: { width: 1200, height: 760 },
    reducedMotion,
    offline: true,
  });
  const url = pathToFileURL(path).href;
  const troubles = [];
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
  page.on("dialog", (dialog) => troubles.push("a dialog") && dialog.dismiss());
  page.on("request", (request) => request.url() !== url && troubles.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(troubles).toEqual([]);
  });
  await page.goto(url);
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
    /** A hash of the board's pixels. */
    picture: settled(() =>
      page.$eval("#board", (canvas) => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return new Uint32Array(data.buffer).reduce((hash, pixel) => (Math.imul(hash, 31) + pixel) | 0);
      }),
    ),
    /** Where on the page the board has exactly this `#rrggbb` colour: a count, and one such pixel. */
    find: settled((color) =>
      page.$eval(
        "#board",
        (canvas, wanted) => {
          const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
          const found = [];
          for (let at = 0; at < data.length; at += 4) {
            if (((data[at] << 16) | (data[at + 1] << 8) | data[at + 2]) === wanted) found.push(at / 4);
          }
          const middle = found[found.length >> 1];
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
