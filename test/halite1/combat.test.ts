import fc from "fast-check";
import { createTurn, DIRECTIONS } from "halyard/halite1";
import { describe, expect, it } from "vitest";
import { Halite1Match } from "../../src/games/halite1/rules/match.js";
import { replayOf, says, scenes, timedOut } from "./support.js";

const seeded = { seed: 1, numRuns: 60 };
const piece = (owner, x, y, strength, production = 0) => ({ owner, x, y, strength, production });
const turnOf = (squares, more = {}) =>
  createTurn({ width: 9, height: 9, squares, backend: "verify", ...more });
const only = (wanted) => (_square, direction) => (direction === wanted ? 1 : 0);

/** Plays one turn on the referee. `orders` holds a step for each square. */
async function refereed({ width, height, squares }, orders) {
  const layer = (field) => Uint8Array.from(squares, (square) => square[field]);
  const map = { owners: layer("owner"), strengths: layer("strength"), productions: layer("production") };
  const match = new Halite1Match({ width, height, ...map }, ["us", "them"], true);
  match.step([says("us"), says("them")]);
  const line = squares.map(({ x, y }, index) => `${x} ${y} ${orders[index]}`).join(" ");
  match.step([says(line), says(line)]);
  if (!match.isOver) match.step([timedOut, timedOut]);
  return (await replayOf(match)).frames[1].flat();
}

describe("fight", () => {
  it("steps between two enemies to hit both", () => {
    const turn = turnOf([piece(1, 4, 5, 100), piece(2, 3, 4, 90), piece(2, 5, 4, 90)]);
    turn.fight({ odds: only("still") });
    expect(turn.orderOf(turn.at(4, 5))).toBe("north");
  });

  it("keeps two pieces out of one enemy's reach", () => {
    const turn = turnOf([piece(1, 3, 4, 200, 5), piece(1, 5, 4, 200, 5), piece(2, 4, 3, 200)]);
    turn.fight({ odds: only("south") });
    const distances = turn.mySquares.map((square) =>
      turn.distance(turn.neighbour(square, turn.orderOf(square)), turn.at(4, 4)),
    );
    expect(Math.max(...distances)).toBe(2);
  });

  it("makes room for a piece that would overflow, and leaves calm pieces alone", () => {
    const turn = turnOf([piece(1, 1, 1, 200), piece(1, 2, 1, 200), piece(1, 6, 6, 9, 9), piece(1, 7, 6, 0)], {
      strength: 255,
    });
    turn.move(turn.at(1, 1), "east");
    turn.move(turn.at(6, 6), "east");
    turn.fight({ gain: (square, direction) => (square.x === 1 && direction === "east" ? 50 : 0) });
    expect([turn.at(1, 1), turn.at(2, 1), turn.at(6, 6)].map((square) => turn.orderOf(square))).toEqual([
      "east",
      "west",
      "east",
    ]);
  });

  it("moves a calm piece that may not stay", () => {
    const turn = turnOf([piece(1, 4, 4, 10)]);
    turn.fight({ gain: (_square, direction) => (direction === "south" ? 0 : -Infinity) });
    expect(turn.orderOf(turn.at(4, 4))).toBe("south");
  });

  it("never makes a forbidden move, and stays still if all are", () => {
    fc.assert(
      fc.property(scenes, fc.nat(31), (scene, forbidden) => {
        const turn = createTurn({ ...scene, backend: "verify" });
        const isForbidden = (direction) => (forbidden >> DIRECTIONS.indexOf(direction)) & 1;
        for (const { x, y, move } of scene.squares) turn.move(turn.at(x, y), DIRECTIONS[move % 5]);
        turn.fight({ sweeps: 5, gain: (_square, direction) => (isForbidden(direction) ? -Infinity : 0) });
        const orders = turn.mySquares.map((square) => turn.orderOf(square));
        expect(orders.filter((order) => (forbidden === 31 ? order !== "still" : isForbidden(order)))).toEqual(
          [],
        );
      }),
      seeded,
    );
  });

  it("gives the same orders on both backends", () => {
    fc.assert(
      fc.property(scenes, fc.nat(), (scene, seed) => {
        const [wasm, ts] = ["wasm", "ts"].map((backend) => {
          const turn = createTurn({ ...scene, backend, seed });
          const draw = () => turn.random.next();
          const spread = () => turn.random.between(-9, 9);
          turn.fight({
            gain: spread,
            odds: draw,
            worth: spread,
            enemyWorth: spread,
            damageWorth: 1.3,
            sweeps: 20,
          });
          return turn.mySquares.map((square) => turn.orderOf(square));
        });
        expect(wasm).toEqual(ts);
      }),
      seeded,
    );
  });

  it("finds the move that the referee scores highest against a known reply", async () => {
    const [worth, enemyWorth, damageWorth] = [7, 3, 1.5];
    const roomy = scenes.filter(({ width, height }) => Math.min(width, height) > 2);
    const property = fc.asyncProperty(roomy, fc.nat(), async (drawn, pick) => {
      const free = pick % drawn.squares.length;
      const squares = drawn.squares.map((square, index) => ({
        ...square,
        owner: index === free ? 1 : square.owner % 3,
        // Two enemies are not expected to overflow.
        strength: square.owner === 2 ? square.strength % 40 : square.strength,
      }));
      const scene = { ...drawn, squares };
      const turn = createTurn({ ...scene, backend: "verify" });
      const orders = squares.map(({ move }) => move % 5);
      const isPlanned = ({ index }, direction) => DIRECTIONS[orders[index]] === direction;
      const target = turn.squares[free];
      fc.pre(turn.squares.some((square) => square.owner === 2 && turn.distance(square, target) <= 2));
      for (const square of turn.mySquares) turn.move(square, DIRECTIONS[orders[square.index]]);
      turn.fight({
        gain: (square, direction) => (square === target || isPlanned(square, direction) ? 0 : -Infinity),
        odds: (square, direction) => Number(isPlanned(square, direction)),
        worth: () => worth,
        enemyWorth: () => enemyWorth,
        damageWorth,
      });
      const scores = [];
      for (const step of DIRECTIONS.keys()) {
        const frame = await refereed(scene, orders.with(free, step));
        const side = (id, each, rate) =>
          frame.reduce((sum, [owner, strength]) => sum + (owner === id ? each + rate * strength : 0), 0);
        scores.push(side(1, worth, 1) - side(2, enemyWorth, damageWorth));
      }
      expect(scores[DIRECTIONS.indexOf(turn.orderOf(target))]).toBe(Math.max(...scores));
    });
    await fc.assert(property, { ...seeded, numRuns: 200 });
  });

  it.each([
    [{ gain: () => Number.NaN }, /gain must be finite or -Infinity, not NaN for still at \(1, 2\)/],
    [{ gain: [1, 2] }, /gain must hold 405 values/],
    [{ odds: () => -1 }, /odds must be finite and 0 or more, not -1 for still at \(3, 2\)/],
    [{ worth: () => Infinity }, /worth must be finite/],
    [{ worth: () => -1e308 }, /worth must be finite/],
    [{ enemyWorth: [] }, /enemyWorth must hold 81 values/],
    [{ damageWorth: Infinity }, /damageWorth/],
    [{ sweeps: 1e6 }, /sweeps must be a whole number/],
  ])("refuses %o and keeps the orders", (options, message) => {
    const turn = turnOf([piece(1, 1, 2, 10), piece(2, 3, 2, 10)]);
    turn.move(turn.at(1, 2), "west");
    expect(() => turn.fight(options)).toThrow(message);
    expect(turn.orderOf(turn.at(1, 2))).toBe("west");
  });
});
