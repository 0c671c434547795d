import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { game } from "../../src/games/halite1/game.js";
import { createTurn, DIRECTIONS, defineBot } from "../../src/games/halite1/index.js";
import { sceneTools } from "../../src/runtime/scene-tools.js";
import { describeWithReference } from "../support/reference.js";
import { referenceJson, scenes } from "./support.js";

const duel = () =>
  createTurn({
    width: 7,
    height: 5,
    strength: 20,
    production: 2,
    squares: [
      { x: 1, y: 1, owner: 1, strength: 30 },
      { x: 5, y: 3, owner: 2, strength: 10 },
    ],
  });

describe("a Halite I simulation", () => {
  it("plays the orders given on its turns, and leaves the real turn alone", () => {
    const turn = duel();
    const simulation = turn.simulate();
    const square = simulation.turnOf(1).at(1, 1);
    simulation.turnOf(1).move(square, "east");
    simulation.step();
    const next = simulation.turnOf(1);
    expect(next.at(1, 1)).toBe(square);
    expect(next.mySquares.map(({ x, strength }) => [x, strength])).toEqual([
      [1, 0],
      [2, 10],
    ]);
    expect(next.totals(2).strength).toBe(12);
    expect(simulation.standings()).toEqual([
      { player: 1, rank: 1, score: 2 },
      { player: 2, rank: 2, score: 1 },
    ]);
    expect([turn.at(1, 1).strength, turn.orderOf(turn.at(1, 1))]).toEqual([30, "still"]);
  });

  it("takes orders only for a turn's own squares, or copies of them", () => {
    const turn = duel();
    const simulation = turn.simulate();
    const mine = simulation.turnOf(1);
    expect(mine.move({ ...mine.at(1, 1) }, "east")).toBe(true);
    expect(() => mine.move(turn.at(1, 1), "east")).toThrow("(1, 1) belongs to the real game");
    expect(() => turn.move(mine.at(1, 1), "east")).toThrow("another simulation");
    const square = simulation.clone().turnOf(1).at(1, 1);
    expect(() => mine.moveAll([{ square, directions: ["east"] }])).toThrow("another simulation");
    simulation.step();
    expect(() => mine.move(mine.mySquares[0], "east")).toThrow("turn 1 is stale");
  });

  it("gives the same bits on both backends, on any board and with any orders", () => {
    fc.assert(
      fc.property(scenes, (scene) => {
        const orders = Uint8Array.from(scene.squares, ({ move }) => move);
        const [wasm, ts] = ["wasm", "verify"].map((backend) => {
          const simulation = createTurn({ ...scene, backend }).simulate();
          for (let turn = 0; turn < 3 && !simulation.isOver; turn++) simulation.flat.step(orders);
          return simulation.flat.state;
        });
        expect(ts).toEqual(wasm);
      }),
      { seed: 1, numRuns: 150 },
    );
  });

  it("plays on from a board that was written to its views", () => {
    const simulation = duel().simulate();
    simulation.flat.owners[0] = 2;
    simulation.flat.strengths[0] = 100;
    simulation.step();
    expect(simulation.turnOf(2).totals()).toMatchObject({ territory: 2, strength: 114 });
  });
});

describeWithReference("a Halite I simulation, from a seat of an official game,", () => {
  it("reaches every later frame, the end and the ranks", () => {
    for (const entry of referenceJson("replays", "index.json")) {
      const replay = game.openReplay(referenceJson("replays", entry.file));
      const { frames, moves } = replay.recording;
      // Ejections are the referee's doing, so the simulation starts after the last.
      const first = Math.max(0, ...entry.ejections.map(({ turn }) => turn)) + 1;
      if (first > replay.turnCount) continue;
      const player = defineBot({ name: "", play() {} }).sdk.createPlayer("", sceneTools({}));
      for (const { turn: number, prompt } of replay.exchanges(entry.ranks.indexOf(1))) {
        const turn = player.read(prompt.message());
        if (number !== first && number !== replay.turnCount) continue;
        const simulation = turn.simulate();
        const { flat } = simulation;
        while (!simulation.isOver) {
          const orders = moves[simulation.number - 1];
          if (simulation.number % 20 > 0 || orders.some((move) => move > 4)) flat.step(orders);
          else {
            for (const seen of simulation.players.map((id) => simulation.turnOf(id))) {
              for (const square of seen.mySquares) seen.move(square, DIRECTIONS[orders[square.index]]);
            }
            simulation.step();
          }
          const { owners, strengths } = frames[simulation.number - 1];
          expect(Buffer.compare(flat.owners, owners) || Buffer.compare(flat.strengths, strengths)).toBe(0);
        }
        expect(simulation.number - 1, entry.file).toBe(entry.turns);
        expect(
          simulation.standings().map(({ rank }) => rank),
          entry.file,
        ).toEqual(entry.ranks);
      }
    }
  });
});
