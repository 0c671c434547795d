import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { defineBot } from "../../src/games/halite1/index.js";
import { playFixture, quickGame } from "../../src/testing/index.js";
import { auctionFolder, gamblerPath } from "../support/auction.js";
import { cliPath, halyard, scratchFolder } from "../support/cli.js";

function recordedAuction() {
  const auction = auctionFolder();
  const counter = auction.writeBot(
    "counter",
    "turn.orders[0] = ++calls; console.log('call', calls);",
    "let calls = 0;",
  );
  auction.run(["play", "game.ts", gamblerPath, counter, "--seed", "3", "--replay", "a.json"]);
  const rerun = (bot: string, ...flags: string[]) =>
    auction.run(["rerun", "a.json", bot, "--player", "1", ...flags]);
  return { ...auction, counter, rerun };
}

describe("rerun", () => {
  it("gets the recorded orders from the bot that played, as a module and as a command", () => {
    const { counter, rerun } = recordedAuction();
    for (const bot of [counter, `node '${cliPath}' bot game.ts ${counter}`]) {
      const { turns, failure } = JSON.parse(rerun(bot, "--turn", "4", "--no-time-limits", "--json").stdout);
      expect(failure).toBeNull();
      expect(turns.slice(1)).toMatchObject(
        [1, 2, 3, 4].map((turn) => ({ turn, same: true, orders: [`${turn}`] })),
      );
    }
    expect(rerun(counter, "--turn", "4").stdout).toMatch(/Turn 4.*\n +4 +4\n.*\| call 4\n$/s);
  });

  it("lists the turns that differ and shows the first", () => {
    const { writeBot, rerun } = recordedAuction();
    const { stdout, status } = rerun(
      writeBot("two", "turn.orders[0] = [1, 2, 9, 9, 5, 9][calls++]", "let calls = 0;"),
    );
    expect(status).toBe(0);
    expect(stdout).toMatch(/on 3 of 6 turns.\nThey differ on turns 3-4, 6.\n\nTurn 3/);
  });

  it("exits with 1 when the bot fails, and with 2 for a turn, player or file that will not do", () => {
    const { folder, counter, rerun } = recordedAuction();
    expect(rerun("echo dying >&2; exit 3")).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/failed on turn 0: exited with status 3\n.*dying/),
    });
    const replay = readFileSync(join(folder, "a.json"));
    for (const [flag, value, cause] of [
      ["--turn", "7", "turns 1 to 6, not 7"],
      ["--player", "2", "players 0, 1, not 2"],
      ["--save", "a.json", "a.json: is an input"],
    ]) {
      expect(rerun(counter, flag, value)).toMatchObject({
        status: 2,
        stderr: expect.stringContaining(cause),
      });
    }
    expect(readFileSync(join(folder, "a.json"))).toEqual(replay);
  });

  it("sets two orders for one unit on one row", () => {
    const cwd = scratchFolder();
    halyard(["play", "halite1", "random", "random", "--seed", "1", "--size", "10x10", "--replay", "a.hlt"], {
      cwd,
    });
    const north = `turn.mySquares.forEach((square) => turn.move(square, "north"))`;
    const bot = `import { defineBot } from "halyard/halite1"; export default defineBot({ name: "n", play(turn) { ${north} } });`;
    writeFileSync(join(cwd, "north.ts"), bot);
    const { stdout } = halyard(["rerun", "a.hlt", "north.ts", "--player", "1"], { cwd });
    expect(stdout).toMatch(/^(\d+ \d+) 1 +(\1 [234]|\(none\)) +differs$/m);
    expect(stdout).not.toMatch(/^\(none\)/m);
  });
});

describe("the testing entry", () => {
  const counter = defineBot({
    name: "counter",
    setup: () => ({ turns: 0 }),
    play(turn, memory) {
      memory.turns++;
      for (const square of turn.mySquares) turn.move(square, "west");
    },
  });
  const thrower = defineBot({
    name: "thrower",
    play(turn) {
      if (turn.number === 3) throw new RangeError("on turn 3");
    },
  });

  it("plays a fixture after its earlier turns, however the file was saved, and refuses others by name", async () => {
    const cwd = scratchFolder();
    halyard(["play", "halite1", "random", "random", "--seed", "1", "--size", "10x10", "--replay", "a.hlt"], {
      cwd,
    });
    const flags = ["--player", "2", "--turn", "5", "--save", "f.json", "--json"];
    const { turns } = JSON.parse(halyard(["rerun", "a.hlt", "random", ...flags], { cwd }).stdout);
    const saved = readFileSync(join(cwd, "f.json"), "utf8");
    const play = (text: string, bot = counter) => {
      writeFileSync(join(cwd, "g.json"), text);
      return playFixture(bot, join(cwd, "g.json"));
    };

    const { turn, memory, orders, recordedOrders } = await play(`\uFEFF${saved.replaceAll("\n", "\r\n")}`);
    expect([turn.number, turn.me, memory.turns]).toEqual([5, 2, 5]);
    expect(orders).toEqual(turn.mySquares.map(({ x, y }) => `${x} ${y} 4`));
    expect(recordedOrders).toEqual(turns[5].recordedOrders);

    await expect(play(saved, thrower)).rejects.toThrow("on turn 3");
    await expect(play(saved.replace('"version": 1', '"version": 2'))).rejects.toThrow(/g\.json: .*version 2/);
    await expect(play(saved.replace('"halite1"', '"ants"'))).rejects.toThrow(/g\.json: .*ants, not halite1/);
    await expect(play(saved.replace('"inputs"', '"x"'))).rejects.toThrow(/g\.json: inputs: is missing/);
    await expect(play("[]")).rejects.toThrow(/g\.json: is not a fixture/);
  });

  it("reports a quick game's loss, and throws for a throw or an ejection", async () => {
    const options = { size: { width: 10, height: 10 } };
    expect(await quickGame(counter, ["improved"], options)).toMatchObject({ rank: 2, won: false });
    await expect(quickGame(thrower, ["improved"], options)).rejects.toThrow("on turn 3");
    await expect(quickGame(counter, ["exit 3"], options)).rejects.toThrow("ejected");
  });
});
