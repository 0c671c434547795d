import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { game } from "../../src/games/ants/game.js";
import { AntsPlayer } from "../../src/games/ants/sdk/player.js";
import { sceneTools } from "../../src/runtime/scene-tools.js";
import { describeWithReference, referencePath } from "../support/reference.js";
import { playAtRandom, reply, scene } from "./referee-support.js";

const documentOf = async (match) => JSON.parse(new TextDecoder().decode(await match.encodeReplay()));
const options = { names: ["one", "two"], seed: 5, record: true };
const shortGame = () => documentOf(playAtRandom(game.createMatch({ ...options, maxTurns: 40 }), 1));

it("tells bots the clocks, and records a game that they end as an ordinary one", async () => {
  const match = game.createMatch({ ...options, maxTurns: 7, turnTimeMs: 25 });
  expect(match.prompt(0).text()).toMatch(/turntime 25\n.*turns 7\n/s);
  const document = await documentOf(playAtRandom(match, 1));
  expect([document.game_length, game.openReplay(document).verify()]).toEqual([7, null]);
  expect(game.openReplay(document).standings()).toEqual(match.standings());
  document.replaydata.turns = 8;
  expect(game.openReplay(document).verify()?.subject).toBe("cutoff");
  expect(
    game
      .createMatch({ ...options, maxTurns: 5000 })
      .prompt(0)
      .text(),
  ).toContain("turns 1000\n");
});

it("tells deaths apart by their cause", async () => {
  const rows = ["a.a...a.b.....a..b......", ...Array(3).fill(".".repeat(24)), "0b..........a*......B..."];
  const match = scene(rows, { settings: { attackRadius2: 1 } });
  match.step([reply("o 0 0 e", "o 0 2 w", "o 0 6 e", "o 0 14 e"), reply("o 0 8 w", "o 0 17 w", "o 4 1 w")]);
  const events = [...game.openReplay(await documentOf(match)).events()];
  expect(
    events.map(({ kind, player, at, cause = "" }) => `${kind} ${player} ${at.x} ${cause}`).sort(),
  ).toEqual([
    "death 0 1 own collision",
    "death 0 1 own collision",
    "death 0 15 battle",
    "death 0 7 collision",
    "death 1 16 battle",
    "death 1 7 collision",
    "gather 0 13 ",
    "raze 1 0 ",
  ]);
});

it("plays the same game on from its own seed, and other food from another", async () => {
  const document = await shortGame();
  const playOn = (seed) =>
    documentOf(playAtRandom(game.openReplay(document).resume({ ...options, seed, turn: 10 }), 1));
  expect(await playOn(options.seed)).toEqual(document);
  const [before, after] = [document, await playOn(6)].map(({ replaydata }) =>
    replaydata.food.map((food) => food.slice(0, 3)),
  );
  expect(after.filter((food) => food[2] < 10)).toEqual(before.filter((food) => food[2] < 10));
  expect(after.length).toBeGreaterThan(before.filter((food) => food[2] < 10).length);
  expect(after).not.toEqual(before);
});

it.each([
  [{ turn: 41 }, "turns 1 to 40, and no turn 41"],
  [{ turn: 0 }, "no turn 0"],
  [{ turn: 5, names: ["one"] }, "2 players, not 1"],
  [{ turn: 5, maxTurns: 4 }, "at most 4 turns"],
  [{ turn: 30 }, "departs from the rules in turn 20"],
])("refuses to play on with %j", async (change, message) => {
  const document = await shortGame();
  document.replaydata.ants.find((ant) => ant[2] < 20 && ant[3] > 20)[3] = 20;
  expect(() => game.openReplay(document).resume({ ...options, ...change })).toThrow(message);
});

describeWithReference("playing on from official replays", () => {
  it("loses no ant from a bot's memory while its orders are dropped", () => {
    const text = String(
      gunzipSync(readFileSync(referencePath("ants", "replays", "xathis-4p-mirror.replay.gz"))),
    );
    const player = new AntsPlayer(sceneTools({}), undefined);
    let before = [];
    for (const { prompt } of game.openReplay(JSON.parse(text)).exchanges(0)) {
      const turn = player.read(prompt.message());
      const known = new Set([...turn.myAnts, ...turn.myDead]);
      expect(before.filter((ant) => !known.has(ant))).toEqual([]);
      turn.moveAll(turn.myAnts.map((ant) => ({ ant, directions: turn.random.shuffle([..."nesw"]) })));
      before = turn.myAnts;
    }
    expect(before.length).toBeGreaterThan(20);
  });

  it("prompts as recorded, and leaves a replay that verifies", async () => {
    for (const file of readdirSync(referencePath("ants", "replays"))) {
      const text = String(gunzipSync(readFileSync(referencePath("ants", "replays", file))));
      const replay = game.openReplay(JSON.parse(text), text);
      const turn = Math.min(replay.turnCount, 100);
      const names = replay.players.map(({ id }) => `new ${id}`);
      const match = replay.resume({ names, turn, seed: 1, record: true, maxTurns: turn + 20 });
      for (const { turn: number, prompt } of replay.exchanges(0)) {
        if (number > 0) expect(match.prompt(0).text() === prompt.text(), file).toBe(true);
        if (number === turn) break;
        match.step([]);
      }
      const resumed = game.openReplay(await documentOf(playAtRandom(match, 1)));
      expect([resumed.verify(), resumed.players[1].name], file).toEqual([null, "new 1"]);
      const early = (some) =>
        [...some.events()]
          .filter((event) => event.turn < turn)
          .map(JSON.stringify)
          .sort();
      expect(early(resumed), file).toEqual(early(replay));
    }
  });
});
