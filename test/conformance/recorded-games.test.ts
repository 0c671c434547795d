import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { standIn } from "halyard";
import { compare, playGame } from "halyard/arena";
import { readReplay } from "halyard/replay";
import { playScene } from "halyard/testing";
import { describe, expect, it } from "vitest";
import { bundledBotNames } from "../../src/loader/bot-source.js";
import { gameNames } from "../../src/loader/games.js";
import { loadBot } from "../../src/loader/load-bot.js";
import { scratchFolder } from "../support/cli.js";

const BOTS = {
  ants: ["forager", "walker"],
  halite1: ["improved", "random"],
  halite2: ["tactician", "settler"],
};

async function record(game: string, name = "game", options = {}) {
  const folder = scratchFolder();
  const path = join(folder, name);
  const report = await playGame({ game, bots: BOTS[game], seed: 2, maxTurns: 30, replay: path, ...options });
  return { folder, path, report, replay: await readReplay<{ number: number }>(path) };
}

describe.each(gameNames())("a recorded game of %s", (game) => {
  const other = gameNames().find((name) => name !== game);

  it("ends at --max-turns, and is read back as turns, events and results", async () => {
    const { report, replay } = await record(game);
    const [{ id }] = replay.players;
    expect([report.turns, replay.turnCount, replay.verify()]).toEqual([30, 30, null]);
    expect(report.players).toMatchObject(replay.players);
    expect(Array.from(replay.turns(id), (turn) => turn.number)).toEqual(
      Array.from({ length: 30 }, (_, at) => at + 1),
    );
    expect([7, 3].map((number) => replay.turnAt(number, id)).map((turn) => turn.number)).toEqual([7, 3]);
    expect(replay.events().map((event) => event.kind)).toContain("spawn");
  });

  it("goes on from a turn with other bots, into a replay that verifies", async () => {
    const { path, replay, folder } = await record(game);
    const bots = BOTS[game].toReversed();
    const { replay: resumed } = await record(game, "resumed", { bots, from: path, turn: 12 });
    const orders = (recorded, first, last) =>
      recorded.players.map(({ id }) =>
        Array.from({ length: last - first + 1 }, (_, at) => recorded.ordersAt(first + at, id)),
      );
    expect(orders(resumed, 1, 11)).toEqual(orders(replay, 1, 11));
    expect(orders(resumed, 12, 30)).not.toEqual(orders(replay, 12, 30));
    expect(resumed.verify()).toBeNull();

    const duel = { game, bots, from: path, turn: 28, maxTurns: 30, games: 2, workers: 1 };
    // The recorded leader wins from there, whoever takes its seat.
    expect(await compare({ ...duel, results: join(folder, "a.jsonl") })).toMatchObject({
      games: 2,
      score: 0.5,
    });
  });

  it("names the shown turn on which a bot failed", async () => {
    const { path, folder } = await record(game);
    const bot = join(folder, "quits.ts");
    writeFileSync(
      bot,
      `import { defineBot } from "halyard/${game}";
      export default defineBot({ name: "quits", play(turn) { if (turn.number === 3) process.exit(); } });`,
    );
    const { players } = await playGame({
      game,
      bots: [bot, BOTS[game][1]],
      from: path,
      turn: 12,
      maxTurns: 13,
    });
    expect(players[0].ejected).toMatch(/while it was shown turn 3$/);
  });

  it("names the cause of bad use", async () => {
    const { path, replay } = await record(game);
    const from = { game, bots: BOTS[game], from: path, turn: 5 };
    expect(() => replay.turnAt(31, replay.players[0].id)).toThrow("played turns 1 to 30, not turn 31");
    expect(() => replay.turnAt(1, 9)).toThrow(/has players \d, \d, not 9/);
    await expect(readReplay(path, { game: other })).rejects.toThrow(
      `is a replay of ${game}, not of ${other}`,
    );
    await expect(playGame({ ...from, game: other })).rejects.toThrow(
      `is a replay of ${game}, not of ${other}`,
    );
    await expect(playGame({ ...from, turn: 31 })).rejects.toThrow(/30/);
    await expect(playGame({ ...from, bots: [...from.bots, from.bots[0]] })).rejects.toThrow(/\b2\b.*\b3\b/);
    await expect(playGame({ ...from, replay: path, force: true })).rejects.toThrow("is an input");
  });

  it("lets every bundled bot stand in on its turns, as it would play them itself", async () => {
    const { replay } = await record(game);
    const [{ id }] = replay.players;
    for (const name of bundledBotNames(game)) {
      const bot = await loadBot(game, { kind: "bundled", name });
      const replyTo = (play, lend) => {
        let player = { reply: () => ["none"] };
        const createPlayer = (...args) => (player = (lend ? bot : stranger).sdk.createPlayer(...args));
        play(
          replay.turnAt(20, id, {
            parameters: lend ? bot.parameters : {},
            sdk: { ...bot.sdk, createPlayer },
          }),
        );
        return player.reply();
      };
      const stranger = await loadBot(game, { kind: "bundled", name: BOTS[game][1] });
      expect(replyTo(standIn(bot), false), name).toEqual(replyTo((turn) => playScene(bot, turn), true));
    }
  });
});
