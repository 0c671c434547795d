import { describe, expect, it } from "vitest";
import { Random } from "../../src/core/random.js";
import { game } from "../../src/games/halite1/game.js";
import { describeWithReference } from "../support/reference.js";
import { playOut, referenceJson, replayOf, says, timedOut } from "./support.js";

const size = { width: 12, height: 12 };
const start = (options = {}) =>
  game.createMatch({ names: ["a", "b"], seed: 3, size, record: true, ...options });

function randomGame(options = {}) {
  const random = new Random(1);
  const everySquare = () =>
    Array.from(
      { length: 144 },
      (_, at) => `${at % 12} ${Math.floor(at / 12)} ${random.chance(0.2) ? random.integer(5) : 0}`,
    );
  return replayOf(
    playOut(start(options), 2, (seat, turn) => says(turn ? everySquare().join(" ") : `old ${seat}`)),
  );
}

describe("a Halite I game with a turn limit", () => {
  it("ends there and verifies, unless the limit is struck out or moved", async () => {
    const file = await randomGame({ maxTurns: 30 });
    expect(file.num_frames).toBe(31);
    expect(game.openReplay(file).verify()).toBeNull();
    expect(game.openReplay({ ...file, max_turns: undefined }).verify()).toMatchObject({ turn: 30 });
    expect(game.openReplay({ ...file, max_turns: 20 }).verify()).toMatchObject({ turn: 20 });
  });

  it("is an official file if the map's own limit comes first", async () => {
    expect(await randomGame({ maxTurns: 120 })).toEqual(await randomGame());
  });
});

describe("a resumed Halite I game", () => {
  const options = { names: ["c", "d"], seed: 0, record: true, turn: 20 };

  it("drops the answers before its turn, and ejects a bot that failed meanwhile only then", async () => {
    const old = await randomGame();
    const match = game.openReplay(old).resume(options);
    playOut(match, 2, (seat, turn) => (seat === 1 && turn === 0 ? timedOut : says(turn < 20 ? "new" : "")));
    const file = await replayOf(match);
    expect(file.frames.slice(0, 20)).toEqual(old.frames.slice(0, 20));
    expect(file).toMatchObject({ num_frames: 21, player_names: ["new", "d"] });
    expect(match.standings().map(({ ejected }) => ejected)).toEqual([null, "late"]);
    expect(game.openReplay(file).verify()).toBeNull();
  });

  it("names what stands in its way", async () => {
    const file = await randomGame({ maxTurns: 30 });
    const resume = (changes) => () => game.openReplay(file).resume({ ...options, ...changes });
    expect(resume({ turn: 31 })).toThrow("no turn 31 to play on from: its last is 30");
    expect(resume({ turn: 0 })).toThrow("no turn 0");
    expect(resume({ names: ["c"] })).toThrow("2 players, but 1");
    expect(resume({ maxTurns: 19 })).toThrow("never reaches turn 20");
    file.frames[5][0][0][1] ^= 1;
    expect(resume({})).toThrow("breaks the rules in turn 5");
    expect(resume({ turn: 5 })).not.toThrow();
  });
});

describeWithReference("the official Halite I replays", () => {
  const each = () =>
    referenceJson("replays", "index.json").map((entry) => ({
      entry,
      replay: game.openReplay(referenceJson("replays", entry.file)),
    }));

  it("give the engine's ranks and ejections, and events that add up to the last frame", () => {
    for (const { entry, replay } of each()) {
      expect(
        replay.standings().map(({ rank }) => rank),
        entry.file,
      ).toEqual(entry.ranks);
      const events = [...replay.events()];
      const named = (list) => list.map(({ player, turn }) => `${player} in ${turn}`).sort();
      expect(named(events.filter(({ kind }) => kind === "ejection"))).toEqual(named(entry.ejections));
      for (const { id } of replay.players) {
        const count = (kind) => events.filter((event) => event.kind === kind && event.player === id).length;
        const owned = replay.recording.frames.at(-1).owners.filter((owner) => owner === id);
        expect(1 + count("spawn") - count("death")).toBe(owned.length);
      }
      if (entry.file.startsWith("chaos-cap"))
        expect(events.some(({ kind }) => kind === "overflow")).toBe(true);
    }
  });

  it("resume at their last turn, through any ejections", async () => {
    for (const { entry, replay } of each().filter(({ entry }) => /eject|tie|orders|solo/.test(entry.file))) {
      const turn = replay.turnCount;
      const match = replay.resume({ names: entry.bots, seed: 0, record: true, turn, maxTurns: turn });
      const again = game.openReplay(await replayOf(playOut(match, entry.bots.length, () => says(""))));
      expect(again.verify()).toBeNull();
      expect(again.recording.frames[turn - 1]).toEqual(replay.recording.frames[turn - 1]);
    }
  });
});
