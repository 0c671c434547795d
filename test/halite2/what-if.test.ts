import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, it } from "vitest";
import type { Answer } from "../../src/core/match.js";
import type { ResumeOptions } from "../../src/core/replay.js";
import { game } from "../../src/games/halite2/game.js";
import { describeWithReference, referencePath } from "../support/reference.js";
import { answer, playChaos, referenceText, scene, textOf } from "./referee-support.js";

const CRASH: Answer = { lines: [], milliseconds: 0, failure: { kind: "crash", reason: "exited" } };
const fileOf = async (match: { encodeReplay(): Promise<Uint8Array> }) =>
  JSON.parse(await textOf(await match.encodeReplay()));
type File = Awaited<ReturnType<typeof fileOf>>;

function resume(file: File, options: Partial<ResumeOptions>) {
  const replay = game.openReplay(file);
  const names = replay.players.map(({ id }) => `new ${id}`);
  const match = replay.resume?.({ names, seed: 1, record: true, turn: 1, ...options });
  if (match === undefined) throw new Error("cannot resume");
  return match;
}

async function expectToGoOn(file: File, turn: number) {
  const match = resume(file, { turn, maxTurns: turn + 6 });
  match.step(file.player_names.map(() => answer("newcomer")));
  playChaos(match, file.num_players);
  const result = await fileOf(match);
  const ships = ({ frames }: File) => frames.slice(0, turn).map((frame: File) => frame.ships);
  expect(ships(result)).toEqual(ships(file));
  expect(result.moves[turn - 1]).not.toEqual(file.moves[turn - 1]);
  expect(result.player_names).toContain("newcomer");
  expect(game.openReplay(result).verify()).toBeNull();
}

describe("a Halite II game with a turn limit", () => {
  let file: File;
  beforeAll(async () => {
    const match = game.createMatch({ names: ["", ""], seed: 3, record: true, maxTurns: 30 });
    playChaos(match, 2);
    file = await fileOf(match);
  });

  it("ends there and is exact, unless the file hides the limit", () => {
    const replay = game.openReplay(file);
    expect([replay.turnCount, replay.verify(), replay.accidents?.()]).toEqual([30, null, []]);
    expect(game.openReplay({ ...file, constants: {} }).verify()).toMatchObject({ subject: "game over" });
  });

  it.each([1, 12, 30])("goes on from turn %i", (turn) => expectToGoOn(file, turn));

  it("ejects a bot that failed while watching when its turn comes", () => {
    const match = resume(file, { turn: 5 });
    while (!match.isOver) match.step([match.turn === 2 ? CRASH : answer(""), answer("")]);
    expect(match.standings()[0]).toMatchObject({ rank: 2, ejected: "on turn 5, exited" });
  });

  it("says why it cannot go on", () => {
    expect(() => resume(file, { turn: 31 })).toThrow("turns 1 to 30");
    expect(() => resume(file, { names: ["a"] })).toThrow("has 2 players");
    expect(() => resume(file, { turn: 9, maxTurns: 8 })).toThrow("at most 8 turns");
    const forged = structuredClone(file);
    forged.frames[4].ships[0][0].health--;
    expect(() => resume(forged, { turn: 5 })).toThrow("departs from the rules on turn 4");
    expect(resume(forged, { turn: 4 }).turn).toBe(0);
  });
});

it("tells a replay's deaths apart, and its ejections", async () => {
  const places = [
    [0, 20, 20],
    [0, 24, 20],
    [0, 20, 50],
    [1, 27, 50],
    [1, 2, 80],
    [1, 90, 100],
  ];
  const { match, play } = scene(places, [[100, 100, 5]]);
  play("t 0 7 0 t 2 7 0", "t 4 7 180 t 5 7 0");
  play("t 6 8 0");
  const replay = game.openReplay(await fileOf(match));
  const events = Array.from(replay.events?.() ?? []);
  const deaths = events.filter(({ kind }) => kind === "death").map(({ unit, cause }) => [unit, cause]);
  expect(Object.fromEntries(deaths)).toEqual({
    0: "own collision",
    1: "own collision",
    2: "collision",
    3: "collision",
    4: "edge",
    5: "planet",
  });
  expect(events.at(-1)).toEqual({ turn: 2, kind: "ejection", player: 0 });
  expect(replay.standings?.()).toEqual([
    { id: 0, name: "a", rank: 2, ejected: "on turn 2" },
    { id: 1, name: "b", rank: 1, ejected: null },
  ]);
});

describeWithReference("official Halite II replays", () => {
  it("go on after an ejection", async () =>
    expectToGoOn(JSON.parse(await referenceText("replays", "chaos-eject-early-4p.hlt")), 20));

  it.each(["halite2-other-builds/1.2.332-event-order.hlt", "halite2-rank-only-early.hlt"])(
    "go on from another build's %s",
    async (path) => expectToGoOn(JSON.parse(await textOf(readFileSync(referencePath("field", path)))), 90),
  );

  it("give a cause for every death", async () => {
    const causes = new Set<string | undefined>();
    for (const name of ["chaos-chain-2p.hlt", "chaos-contest-4p.hlt"]) {
      const replay = game.openReplay(JSON.parse(await referenceText("replays", name)));
      for (const { kind, cause } of replay.events?.() ?? []) if (kind === "death") causes.add(cause);
    }
    expect([...causes]).toEqual(expect.arrayContaining(["blast", "contention", "planet"]));
    expect(causes).not.toContain(undefined);
  });
});
