import { Random } from "halyard";
import { createTurn, distance } from "halyard/halite2";
import { describe, expect, it } from "vitest";
import { scene } from "./referee-support.js";
import { endOf, isSafe, leastDistance, randomScene } from "./scenes.js";

/** Three points of health, which the order of a sum of shared volleys can decide. A volley is worth 0.18. */
const ROUNDING = 0.009;
const STAY = { weight: 1, velocityOf: () => ({ x: 0, y: 0 }) };
const WEST = { weight: 1, velocityOf: () => ({ x: -7, y: 0 }) };
const column = (count, owner, x, extra = {}) =>
  Array.from({ length: count }, (_, index) => ({ owner, x, y: 80 + 1.2 * index, ...extra }));

function fight(ships, goal, tactics, planets = []) {
  const turn = createTurn({ ships, planets, backend: "verify" });
  for (const ship of turn.myShips) turn.moveTo(ship, goal ?? ship);
  const fights = turn.fight(tactics);
  return { turn, fights, ends: turn.myShips.map((ship) => endOf(turn.moveOf(ship))) };
}

describe("the combat search", () => {
  it("predicts the referee's volleys, kills and rammings", () => {
    const worthOf = (state, owner) =>
      state.ships.reduce(
        (sum, ship) => sum + (ship.owner === owner ? 0.3 + (0.7 * ship.health) / 255 : 0),
        0,
      );
    const outcomes = [];
    for (let seed = 1; seed <= 150; seed++) {
      const random = new Random(seed);
      const starts = randomScene(seed, 14, 9, 9, 0).ships.map(({ x, y }, index) => [
        index % 2,
        60 + x + 13 * (index % 2),
        60 + y,
      ]);
      const [game, idle] = [scene(starts), scene(starts)];
      for (let number = 1; number <= 3; number++) {
        // Each side avoids its own ships, and is blind to the other's.
        const [ours, theirs] = [0, 1].map((me) => {
          const turn = createTurn({
            me,
            ships: game
              .state()
              .ships.filter(({ owner, x }) => owner === me && x < 190)
              .map(shipOf),
          });
          for (const ship of turn.myShips)
            turn.moveTo(ship, { x: random.between(66, 76), y: random.between(60, 70) });
          turn.navigate();
          return turn;
        });
        const turn = createTurn({ ships: game.state().ships.map(shipOf), backend: "verify" });
        const [first, ...others] = ours.myShips;
        if (first === undefined) break;
        turn.moveTo(turn.shipById(first.id), first);
        for (const ship of others) turn.moveTo(turn.shipById(ship.id), endOf(ours.moveOf(ship)));
        const velocityOf = ({ id }) => {
          const { velocityX, velocityY } = theirs.moveOf(theirs.shipById(id));
          return { x: velocityX, y: velocityY };
        };
        const fights = turn.fight({ replies: [{ weight: 1, velocityOf }], trials: 20 });
        const orders = [turn.commands(), theirs.commands()];
        if (number < 1 + (seed % 3)) {
          for (const each of [game, idle]) each.play(...orders);
          continue;
        }
        game.play(...orders, 1);
        idle.play();
        const lost = (owner) => worthOf(idle.state(), owner) - worthOf(game.state(), owner);
        const rams = (move) => theirs.myShips.some((ship) => leastDistance(move, theirs.moveOf(ship)) <= 1);
        const real = lost(1) - lost(0);
        if (fights.length === 1)
          outcomes.push({
            seed,
            real,
            isRight: Math.abs(fights[0].gains[0] - real) < ROUNDING,
            mayRam: fights[0].moves.some(rams),
          });
        break;
      }
    }
    const [rammings, volleys] = [true, false].map((kind) => outcomes.filter(({ mayRam }) => mayRam === kind));
    expect(volleys.filter(({ real }) => Math.abs(real) > 0.1).length).toBeGreaterThan(30);
    expect(volleys.filter(({ isRight }) => !isRight)).toEqual([]);
    // The search does not turn a volley to another target when a ramming takes its first.
    expect(rammings.filter(({ isRight }) => isRight).length).toBeGreaterThan(
      Math.max(0.75 * rammings.length, 20),
    );
  });

  it("gives the same safe moves on both backends, in melees among planets and docking ships", () => {
    for (let seed = 1; seed <= 25; seed++) {
      const { random, anywhere, ships, ...field } = randomScene(seed, 10 + 6 * seed);
      const turn = createTurn({
        ...field,
        ships: ships.map((ship, index) => ({
          ...ship,
          owner: index % 4 < 2 ? 0 : 1 + (index % 3),
          health: 1 + random.integer(255),
        })),
      });
      for (const ship of turn.myShips) {
        if (random.chance(0.9)) turn.moveTo(ship, anywhere());
        else turn.dock(ship, turn.planets[0]);
      }
      const replies = Array.from({ length: seed === 2 ? 128 : 1 + (seed % 9) }, () => ({
        weight: 1 + random.next(),
        velocityOf: () => ({ x: random.between(-7, 7), y: random.between(-7, 7) }),
      }));
      const fights = turn.fight({ replies, trials: 30, arrivals: [{ ...anywhere(), owner: seed % 2 }] });
      expect(fights.length).toBeGreaterThan(0);
      turn.commands();
      const moves = turn.myShips.map((ship) => turn.moveOf(ship));
      expect(moves).toEqual(expect.arrayContaining(fights.flatMap((each) => each.moves)));
      expect(
        moves.filter(
          (move) =>
            !isSafe(
              turn,
              move,
              moves.filter((other) => other !== move),
            ),
        ),
      ).toEqual([]);
    }
  });

  it("calls off an attack on greater numbers", () => {
    const ships = [...column(3, 0, 90), ...column(6, 1, 100)];
    const worstAfter = (trials) =>
      Math.min(
        ...fight(ships, { x: 98, y: 80 }, { replies: [STAY, WEST], caution: 1, trials }).fights[0].gains,
      );
    expect(worstAfter(0)).toBeLessThan(-0.5);
    expect(worstAfter(200)).toBeGreaterThanOrEqual(0);
  });

  it("starts an attack that no ship would make alone", () => {
    const { fights } = fight([...column(4, 0, 90), ...column(2, 1, 100)], null, { replies: [STAY] });
    expect(fights[0].gains[0]).toBeGreaterThan(1);
  });

  it("rams a docked ship with one that is nearly dead", () => {
    const ships = [
      { x: 93.5, y: 80, health: 10 },
      { owner: 1, x: 100, y: 80, planetId: 0 },
    ];
    const { ends } = fight(ships, null, { replies: [STAY] }, [{ x: 109, y: 80, radius: 6 }]);
    expect(distance(ends[0], ships[1])).toBeLessThan(2);
  });

  it("keeps clear of ships that are about to be built", () => {
    const arrivals = column(2, 1, 100);
    const { ends } = fight([{ x: 90, y: 80 }], { x: 97, y: 80 }, { replies: [STAY], arrivals });
    expect(distance(ends[0], arrivals[1])).toBeGreaterThan(6);
  });

  it("leaves thrusts, and ships far from an enemy, as they were", () => {
    const turn = createTurn({ ships: [{ x: 90, y: 80 }, { x: 10, y: 10 }, ...column(5, 1, 100)] });
    turn.thrust(turn.myShips[0], 7, 0);
    turn.moveTo(turn.myShips[1], { x: 10, y: 50 });
    expect(turn.fight({ replies: [STAY] })).toEqual([]);
    expect(turn.commands()).toBe("t 0 7 0 t 1 7 90");
  });

  it("refuses an order from inside the search, and keeps that order", () => {
    const turn = createTurn({ ships: [...column(1, 0, 90), ...column(3, 1, 100)] });
    turn.moveTo(turn.myShips[0], { x: 97, y: 80 });
    const pull = (ship) => Number(turn.stay(ship));
    expect(() => turn.fight({ replies: [WEST], pull })).toThrow(/give no orders/);
    expect(turn.commands()).toBe("");
  });

  it("tells replies apart that fill the same object", () => {
    const scratch = { x: 0, y: 0 };
    const filling = (x) => ({ weight: 1, velocityOf: () => Object.assign(scratch, { x }) });
    const { fights } = fight([...column(1, 0, 90), ...column(3, 1, 100)], null, {
      replies: [filling(-7), filling(7)],
      trials: 0,
    });
    expect(fights[0].gains.map(Math.sign)).toEqual([-1, 0]);
  });

  it.each([
    [{ replies: [] }, /1 to 128 replies, but got 0/],
    [{ replies: Array(129).fill(STAY) }, /1 to 128 replies, but got 129/],
    [{ replies: [{ ...STAY, weight: 0 }] }, /weight above 0/],
    [{ replies: [{ weight: 1, velocityOf: () => ({ x: Number.NaN, y: 0 }) }] }, /velocity for ship 1/],
    [{ replies: [{ weight: 1 }] }, /velocityOf/],
    [{ replies: [STAY], arrivals: [{ x: Number.NaN, y: 1, owner: 1 }] }, /coordinate/],
    [{ replies: [STAY], arrivals: [{ x: 1, y: 1 }] }, /owner/],
    [{ replies: [STAY], arrivals: Array(1025).fill({ x: 1, y: 1, owner: 1 }) }, /1025 arrivals/],
    [{ replies: [STAY], worth: () => 1e39 }, /worth/],
    [{ replies: [STAY], trials: -1 }, /trials/],
    [{ replies: [STAY], caution: 2 }, /caution/],
    [{ replies: [STAY], worth: () => Number.NaN }, /worth/],
  ])("refuses unusable tactics: %#", (tactics, message) => {
    expect(() => fight([...column(1, 0, 90), ...column(1, 1, 100)], null, tactics)).toThrow(message);
  });
});

const shipOf = ({ id, owner, x, y, health }) => ({ id, owner, x, y, health });
