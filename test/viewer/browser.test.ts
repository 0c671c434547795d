import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import type { PlayReport } from "../../src/cli/play/command.js";
import { PLAYER_COLORS } from "../../src/drawing/palette.js";
import { readReplayFile } from "../../src/replay/replay-file.js";
import { halyard } from "../support/cli.js";
import { describeInChromium, HOSTILE, launchChromium, openPage, writeArtist } from "./support.js";

const GAMES = {
  halite2: {
    bot: "settler",
    units: "myShips",
    busyTurn: 2,
    size: "240x160",
    title: /^Ship \d+$/,
    names: "player_names",
  },
  halite1: {
    bot: "improved",
    units: "mySquares",
    busyTurn: 30,
    size: "20x20",
    title: /^Square \(/,
    names: "player_names",
  },
  ants: {
    bot: "forager",
    units: "myAnts",
    busyTurn: 30,
    size: "48x48",
    title: /^Ant$/,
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

describeInChromium("the page", () => {
  let browser: Browser;
  let folder: string;
  const reports = {};
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "halyard-test-"));
    for (const game of Object.keys(GAMES)) reports[game] = playAnnotated(folder, game);
    browser = await launchChromium();
  });
  afterAll(async () => {
    await browser?.close();
    rmSync(folder, { recursive: true });
  });

  describe.each(Object.entries(GAMES))("of %s", (game, { title, names, busyTurn }) => {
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

    it("switches each overlay, and each layer in its own turn only", async () => {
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

    it("shows a replay on its own: a hostile name as text, and no turn times", async () => {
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
    const { page, text, press } = await openPage(browser, join(folder, "halite2.html"), "no-preference");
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

  it.each(["halite2", "halite1"])("zooms about the pointer and pans, in %s", async (game) => {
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
  });

  it("jumps to events, and to a ship's death", async () => {
    const { page, text, press } = await openPage(browser, join(folder, "halite2.html"));
    await page.click("#next-event");
    expect(await text("#headlines")).toMatch(/takes planet \d+/);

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
    expect(await text("#facts")).toMatch(new RegExp(`Destroyed in turn\\s+${frame + 1}$`));
  });

  it("hides what an Ants player cannot see", async () => {
    const { page, text, find } = await openPage(browser, join(folder, "ants.html"));
    const enemy = await find(PLAYER_COLORS[1]);
    await page.selectOption("#fog", { index: 1 });
    expect((await find(PLAYER_COLORS[0])).count).toBeGreaterThan(0);
    expect((await find(PLAYER_COLORS[1])).count).toBe(0);
    await page.mouse.click(enemy.x, enemy.y);
    expect(await text("#subject")).toBe("Unexplored");
  });
});
