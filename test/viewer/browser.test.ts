import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import type { PlayReport } from "../../src/cli/play/command.js";
import { PLAYER_COLORS } from "../../src/drawing/palette.js";
import { readReplayFile } from "../../src/replay/replay-file.js";
import { halyard } from "../support/cli.js";
import { describeInBrowsers, HOSTILE, openPage, writeArtist } from "./support.js";

const GAMES = {
  halite2: {
    bot: "settler",
    units: "myShips",
    busyTurn: 2,
    cause: /was shot by player \d's ship \d+ for \d+|collided with|lost a fight .* ship \d+/,
    size: "240x160",
    title: /^Ship \d+$/,
    names: "player_names",
  },
  halite1: {
    bot: "improved",
    units: "mySquares",
    busyTurn: 30,
    cause: /fell at \(\d+, \d+\) with strength \d+, hit by .* for \d+/,
    size: "20x20",
    title: /^Square \(/,
    names: "player_names",
  },
  ants: {
    bot: "forager",
    units: "myAnts",
    busyTurn: 30,
    cause: /killed by player \d's ant \d+|collided at|was razed by/,
    size: "48x48",
    title: /^Ant \d+$/,
    names: "playernames",
  },
};

const drawingFor = (units) => `
  for (const unit of turn.${units}) {
    draw.note(unit, HOSTILE + " in turn " + number, { layer: HOSTILE, color: "url(x)" + HOSTILE });
    if (number === 5) draw.line(unit, { x: 3, y: 3 }, { layer: "plans", color: HOSTILE });
    if (number === 5) draw.circle(unit, 3, { layer: "reach", color: "red" });
  }
  if (number === 5) draw.heat([7, 7, 7, 7, 7, 7, 7, 7, 9], 3, { layer: "danger" });`;

function playAnnotated(folder, game) {
  const { bot, units, size } = GAMES[game];
  const artist = writeArtist(folder, game, bot, drawingFor(units));
  const flags = ["--seed", "5", "--size", size, "--no-time-limits", "--annotate", "--view", "--json"];
  const { stdout, stderr } = halyard(["play", game, artist, bot, "--replay", join(folder, game), ...flags], {
    cwd: folder,
  });
  expect(stderr).toBe("");
  const report = JSON.parse(stdout);
  expect(report.players.flatMap(({ warnings }) => warnings)).toEqual([]);
  return report;
}

let folder: string;
let ejectionPage: string;
const reports = {};
beforeAll(() => {
  folder = mkdtempSync(join(tmpdir(), "halyard-test-"));
  for (const game of Object.keys(GAMES)) reports[game] = playAnnotated(folder, game);
  const quitter = `echo quitter; echo; echo; echo '<img src=x>'; cat >/dev/null`;
  ejectionPage = join(folder, "ejection.html");
  const flags = ["--seed", "5", "--size", "240x160", "--no-time-limits", "--view", ejectionPage];
  halyard(["play", "halite2", quitter, quitter, quitter, "settler", ...flags], { cwd: folder });
});
afterAll(() => rmSync(folder, { recursive: true }));

describeInBrowsers("the page", (browserName, getBrowser) => {
  let browser: Browser;
  beforeAll(() => {
    browser = getBrowser();
  });
  // Playwright can neither touch nor switch motion on in a stock Firefox.
  const isChromium = browserName === "Chromium";
  const inOneBrowser = isChromium ? it : () => {};

  const games = Object.entries(GAMES).filter(([game]) => isChromium || game === "halite2");

  describe.each(games)("of %s", (game, { title, names, busyTurn, cause }) => {
    let report: PlayReport;
    beforeAll(() => {
      report = reports[game];
    });

    it("draws both players and the charts, and scrubs", async () => {
      const { page, text, find, picture, scrubTo, press } = await openPage(browser, report.page);
      expect(await text("#turn")).toBe(`Turn 1 of ${report.turns}`);
      for (const color of PLAYER_COLORS.slice(0, 2)) expect((await find(color)).count).toBeGreaterThan(4);
      expect(await page.locator(".chart canvas").count()).toBe(4);
      expect(await text("#charts")).toContain("Turn time (ms)");
      expect(await page.locator(".rank").allInnerTexts()).toEqual(
        report.players.map(({ rank }) => `${rank}`),
      );

      const start = await picture();
      await scrubTo(30);
      expect(await text("#turn")).toBe(`Turn 30 of ${report.turns}`);
      expect(await picture()).not.toBe(start);
      const { replay } = await readReplayFile(report.replay);
      const { unitCount } = [...replay.exchanges(1)].find(({ turn }) => turn === 30);
      expect(await text("tbody tr:nth-child(2) td:nth-child(2)")).toBe(`${unitCount}`);
      await press("End");
      expect(await text("#turn")).toBe("Final position");
      await press("Home");
      expect(await picture()).toBe(start);
    });

    it("inspects a clicked unit, with that turn's note and heat, all as text", async () => {
      const { page, text, find, scrubTo, press } = await openPage(browser, report.page);
      const { x, y } = await find(PLAYER_COLORS[0]);
      await page.mouse.click(x, y);
      expect(await text("#subject")).toMatch(title);
      expect(await text("#owner")).toContain("</script><img src=x");
      expect(await text("#notes")).toBe(`${HOSTILE} in turn 1`);
      await scrubTo(5);
      expect(await text("#notes")).toBe(`${HOSTILE} in turn 5`);
      expect(await text("#facts")).toMatch(/danger.*\s+≈ [79]$/);
      await page.locator("#layers").getByRole("button", { name: HOSTILE, exact: true }).last().click();
      expect(await text("#notes")).toBe("");
      expect(await page.locator("img").count()).toBe(0);
      await press("Escape");
      await expect.poll(() => page.isVisible("#inspector")).toBe(false);
    });

    inOneBrowser("switches each overlay, and each layer in its own turn only", async () => {
      const { page, picture, scrubTo, press } = await openPage(browser, report.page);
      const changesPicture = async (button) => {
        const before = await picture();
        await button.click();
        const after = await picture();
        await button.click();
        expect(await picture()).toBe(before);
        return after !== before;
      };
      const layer = (name) => page.locator("#layers").getByRole("button", { name, exact: true });
      await scrubTo(5);
      for (const name of ["plans", "reach", "danger"])
        expect(await changesPicture(layer(name)), name).toBe(true);
      await press("ArrowRight");
      expect(await changesPicture(layer("danger"))).toBe(false);
      await scrubTo(busyTurn);
      const overlays = await page.locator("#overlays button").all();
      expect(overlays.length).toBeGreaterThanOrEqual(3);
      for (const button of overlays)
        expect(await changesPicture(button), await button.innerText()).toBe(true);
    });

    inOneBrowser(
      "stops at one player's deaths and explains them, and its address brings it all back",
      async () => {
        const { page, text, press, picture, address } = await openPage(browser, report.page, {
          hash: "#turn=3",
        });
        expect(await text("#turn")).toBe(`Turn 3 of ${report.turns}`);
        const loser = report.players.findIndex(({ rank }) => rank === 2);
        await page.selectOption("#mourned", { index: loser + 1 });
        // As with Caps Lock on.
        await page.dispatchEvent("body", "keydown", { key: "D", shiftKey: false });
        expect(await text("#cause")).toMatch(cause);
        expect(await text("#events")).toMatch(cause);
        expect(await text("#owner")).toBe(await text(`tbody tr:nth-child(${loser + 1}) .name`));
        await press("+", "2", "c");
        await page.locator(".player").first().click();
        const hash = await address("player=");
        const state = async () => [
          await text("#turn"),
          await text("#inspector"),
          await text("#events"),
          await picture(),
        ];
        const shared = await state();

        await page.evaluate(() => location.assign("#turn=1e9&unit=%&view=a,,&fog=77&deaths=-1"));
        await expect.poll(() => text("#turn")).toBe("Final position");
        expect(await page.isVisible("#inspector")).toBe(false);
        await page.evaluate((keys) => location.assign(keys), hash);
        await page.reload();
        await page.waitForSelector("#turn:not(:empty)");
        expect((await state()).slice(0, 3)).toEqual(shared.slice(0, 3));
        await press("Home");
        await address("turn=1&");
        await page.evaluate((keys) => location.assign(keys), hash);
        await expect.poll(state).toEqual(shared);
      },
    );

    inOneBrowser("shows a replay on its own: a hostile name as text, and no turn times", async () => {
      const { document } = await readReplayFile(report.replay);
      const bare = join(folder, `bare-${game}`);
      writeFileSync(bare, JSON.stringify({ ...document, [names]: [HOSTILE, "$& <!--data-->"] }));
      const { page, text } = await openPage(browser, halyard(["view", bare]).stdout.trim());
      expect(await page.locator("#players .name").allTextContents()).toEqual([HOSTILE, "$& <!--data-->"]);
      expect(await page.title()).toContain(HOSTILE);
      expect(await page.locator("img").count()).toBe(0);
      expect(await text("#charts")).toContain("no turn times");
      expect(await page.isVisible("#drawings")).toBe(false);
    });
  });

  it("plays, pauses, steps and changes speed", async () => {
    const { page, text, press } = await openPage(browser, join(folder, "halite2.html"), {
      reducedMotion: "no-preference",
    });
    if (!isChromium) await press(" ");
    const turn = async () => Number(/\d+/.exec(await text("#turn")));
    await expect.poll(turn, { timeout: 20_000 }).toBeGreaterThan(1);
    await page.click("#play");
    const paused = await turn();
    await page.waitForTimeout(400);
    expect(await turn()).toBe(paused);
    await press("Home", "Shift+ArrowRight", "ArrowLeft", "ArrowRight", "ArrowRight");
    await expect.poll(turn, { timeout: 20_000 }).toBe(12);
    await press("]", "]", "]", " ");
    await expect.poll(turn, { timeout: 20_000 }).toBeGreaterThan(20);
    expect(await page.inputValue("#speed")).toBe("8");
  });

  it.each(isChromium ? ["halite2", "halite1"] : ["halite2"])(
    "zooms about the pointer and pans, in %s",
    async (game) => {
      const { page, text, find, picture, press } = await openPage(browser, join(folder, `${game}.html`));
      const whole = await picture();
      const unit = await find(PLAYER_COLORS[0]);
      const subjectAt = async (x, y) => {
        await press("Escape");
        await page.mouse.click(x, y);
        return (await page.waitForSelector("#inspector")) && text("#subject");
      };
      const subject = await subjectAt(unit.x, unit.y);
      await page.mouse.wheel(0, -500);
      await expect.poll(async () => (await find(PLAYER_COLORS[0])).count).toBeGreaterThan(1.5 * unit.count);
      await page.mouse.down();
      await page.mouse.move(unit.x + 90, unit.y + 60);
      await page.mouse.up();
      expect(await subjectAt(unit.x + 90, unit.y + 60)).toBe(subject);
      await press("Escape", "0");
      expect(await picture()).toBe(whole);
    },
  );

  inOneBrowser("jumps to events, and to a ship's death", async () => {
    const { page, text, press } = await openPage(browser, join(folder, "halite2.html"));
    await page.click("#next-event");
    expect(await text("#events")).toMatch(/takes planet \d+/);

    const { document } = await readReplayFile(join(folder, "halite2"));
    const isDeath = ({ event }) => event === "destroyed";
    const frame = document.frames.findIndex(({ events }) => events?.some(isDeath));
    await press("Home", "d");
    expect(await text("#turn")).toContain(`Turn ${frame + 1} `);
    const victims = document.frames[frame].events.filter(isDeath).map(({ entity }) => `Ship ${entity.id}`);
    expect(victims).toContain(await text("#subject"));
    await press("Home");
    await page.click("#fate");
    await press("ArrowRight");
    expect(await text("#cause")).toContain(`In turn ${frame + 1} it `);
  });

  inOneBrowser("finds a ship by its id, and follows it until the map is dragged", async () => {
    const { page, text, press, search, address } = await openPage(browser, join(folder, "halite2.html"));
    const { document } = await readReplayFile(join(folder, "halite2"));
    await search("Ship #9");
    const born = document.frames.findIndex(({ ships }) => ships[0][9] ?? ships[1][9]);
    expect([await text("#subject"), await text("#turn")]).toEqual([
      "Ship 9",
      expect.stringContaining(`Turn ${born + 1} `),
    ]);
    await press("c", "+", "+", "+", "ArrowRight", "ArrowRight");
    const { ships } = document.frames[born + 2];
    const { x, y } = ships[0][9] ?? ships[1][9];
    await address(`follow=1&view=${Number(x.toFixed(2))},${Number(y.toFixed(2))},`);
    await page.mouse.move(500, 400);
    await page.mouse.down();
    await page.mouse.move(560, 400);
    await page.mouse.up();
    await address("unit=ship-9&view=");
    await search("planet 3");
    expect(await text("#subject")).toBe("Planet 3");
    await search("99999");
    expect(await page.$eval("#find", (box) => box.validationMessage)).toContain("no such unit");
  });

  inOneBrowser("gives a chart's values on hover, and lists every event of a turn", async () => {
    const { page, text, press } = await openPage(browser, ejectionPage);
    await page
      .locator(".u-over")
      .first()
      .hover({ position: { x: 1, y: 20 } });
    expect((await text("#values")).split(/\s+/).filter((word) => /^\d+$/.test(word))).toEqual([
      "1",
      "3",
      "3",
      "3",
      "3",
    ]);
    await press("d");
    expect(await text("#cause")).toContain("its player was ejected");
    const rows = await page.locator(".event").allTextContents();
    expect(rows.filter((row) => /^quitter is ejected: .*</.test(row))).toHaveLength(3);
    expect(rows.filter((row) => row.startsWith("Ship"))).toHaveLength(9);
    expect(await page.locator("img").count()).toBe(0);
    await page.locator(".event").last().click();
    expect(rows.at(-1)).toContain(await text("#subject"));
  });

  it("fits a phone: nothing scrolls the page, the card leaves the map clear, and a pinch zooms", async () => {
    const viewport = { width: 390, height: 720 };
    const options = { hash: "#unit=planet-2", viewport, hasTouch: isChromium };
    const { page, text, address } = await openPage(browser, join(folder, "halite2.html"), options);
    expect(await text("#subject")).toBe("Planet 2");
    const [map, card] = [
      await page.locator("#board").boundingBox(),
      await page.locator("#inspector").boundingBox(),
    ];
    expect(map.height).toBeGreaterThan(280);
    expect(card.y).toBeGreaterThanOrEqual(map.y + map.height);
    const extent = () => ({
      width: document.documentElement.scrollWidth,
      height: document.documentElement.scrollHeight,
    });
    expect(await page.evaluate(extent)).toEqual(viewport);
    if (!isChromium) return;
    const session = await page.context().newCDPSession(page);
    const y = map.y + map.height / 2;
    const fingers = (reach) => [
      { x: 195 - reach, y },
      { x: 195 + reach, y },
    ];
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(30) });
    await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(90) });
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    expect(await address("view=")).toMatch(/unit=planet-2&view=120,[\d.]+,3$/);
  });

  inOneBrowser("hides what an Ants player cannot see", async () => {
    const { page, text, find } = await openPage(browser, join(folder, "ants.html"));
    const enemy = await find(PLAYER_COLORS[1]);
    await page.selectOption("#viewpoint", { index: 1 });
    expect((await find(PLAYER_COLORS[0])).count).toBeGreaterThan(0);
    expect((await find(PLAYER_COLORS[1])).count).toBe(0);
    await page.mouse.click(enemy.x, enemy.y);
    expect(await text("#subject")).toBe("Unexplored");
  });
});
