import fc from "fast-check";
import { approachPoint, createTurn, distance } from "halyard/halite2";
import { describe, expect, it } from "vitest";
import tactician from "../../bots/halite2/tactician/index.js";
import { costOf, planetQueue } from "../../bots/halite2/tactician/planet-queue.js";
import { resolveParameters } from "../../src/runtime/parameter-values.js";

/** The opening's own rules are off, unless the test brings the memory that they need. */
function play(scene, memory?) {
  const parameters = resolveParameters(tactician, memory ? {} : { rushRadius: 0, punishRadius: 0 });
  const turn = createTurn({ ...scene, parameters });
  tactician.play(turn, memory ?? tactician.setup(turn));
  turn.navigate();
  return turn;
}
const orderOf = (turn, id) => turn.orderOf(turn.shipById(id));
const goalOf = (turn, id) => orderOf(turn, id).goal;
const row = (count, owner, x, y) =>
  Array.from({ length: count }, (_, index) => ({ owner, x: x + 2 * index, y }));

describe("planet priority", () => {
  const inner = { x: 100, y: 80, radius: 6 };
  const outer = { x: 30, y: 80, radius: 6 };
  const between = { ships: [{ x: 70, y: 80 }], planets: [inner, outer] };

  it("takes the nearer planet in a duel, and the outer one with four players", () => {
    expect(goalOf(play(between), 0)).toEqual({ x: 91, y: 80 });
    expect(goalOf(play({ ...between, playerCount: 4 }), 0)).toEqual({ x: 39, y: 80 });
  });

  it("takes the cheapest of many planets, and the first of equals", () => {
    const cell = fc.record({ x: fc.integer({ min: 1, max: 11 }), y: fc.integer({ min: 1, max: 7 }) });
    const cells = fc.uniqueArray(cell, { minLength: 2, maxLength: 40, selector: ({ x, y }) => `${x} ${y}` });
    fc.assert(
      fc.property(cells, (places) => {
        const [ship, ...planets] = places.map(({ x, y }) => ({
          x: 20 * x,
          y: 20 * y,
          radius: 3 + 2 * (y % 4),
        }));
        const turn = play({ ships: [ship], planets, playerCount: 4 });
        const cost = (vacancy) => costOf(turn.ships[0], vacancy);
        const [cheapest] = planetQueue(turn).sort((one, other) => cost(one) - cost(other));
        expect(goalOf(turn, 0)).toEqual(approachPoint(ship, cheapest.planet));
      }),
      { numRuns: 500 },
    );
  });

  it("docks as many ships as there are spots, and sends the furthest on", () => {
    const ships = [
      { x: 90, y: 80 },
      { x: 100, y: 88 },
      { x: 100, y: 72 },
    ];
    const turn = play({ ships, planets: [inner, outer] });
    expect([1, 2].map((id) => orderOf(turn, id).kind)).toEqual(["dock", "dock"]);
    expect(goalOf(turn, 0)).toEqual({ x: 39, y: 80 });
  });

  it("leaves a full planet alone until an enemy nears its docked ships", () => {
    const ships = [
      { x: 85, y: 60 },
      { x: 108, y: 80, planetId: 0 },
      { x: 100, y: 88, planetId: 0 },
    ];
    const against = (raider) => goalOf(play({ ships: [...ships, raider], planets: [inner, outer] }), 0);
    expect(distance(against({ owner: 1, x: 200, y: 80 }), outer)).toBeCloseTo(9);
    const raider = { owner: 1, x: 125, y: 80 };
    expect(distance(against(raider), raider)).toBeLessThan(6);
  });

  it("does not dock under an enemy's guns", () => {
    const turn = play({
      ships: [
        { x: 91, y: 80 },
        { owner: 1, x: 80, y: 80 },
      ],
      planets: [inner],
    });
    expect(goalOf(turn, 0).x).toBeLessThan(86);
  });
});

describe("fight or flight", () => {
  const enemies = [
    { owner: 1, x: 108, y: 84 },
    { owner: 1, x: 104, y: 88 },
  ];

  it("flees directly away from the enemies' mean position when outnumbered", () => {
    const turn = play({ ships: [{ x: 100, y: 80 }, ...enemies] });
    expect(turn.commands()).toBe("t 0 7 225");
  });

  it("fights with as many friends as enemies", () => {
    const turn = play({ ships: [{ x: 100, y: 80 }, { x: 97, y: 80 }, ...enemies] });
    expect(goalOf(turn, 0).x).toBeGreaterThan(100);
  });
});

describe("the opening", () => {
  const planets = [
    { x: 50, y: 80, radius: 9 },
    { x: 125, y: 80, radius: 6 },
  ];
  const ours = [
    { x: 61, y: 80, planetId: 0 },
    { x: 61, y: 76 },
    { x: 61, y: 84 },
  ];
  function afterEnemyAt(...places) {
    const memory = tactician.setup();
    return places.map((x) => play({ ships: [...ours, { owner: 1, x, y: 60 }], planets }, memory)).at(-1);
  }

  it("undocks and gathers when an enemy closes in, and settles when it flies off", () => {
    const rushed = afterEnemyAt(130, 123);
    expect(orderOf(rushed, 0).kind).toBe("undock");
    expect(goalOf(rushed, 1)).toEqual({ x: 61, y: 80 });
    expect(orderOf(afterEnemyAt(123, 130), 1).kind).toBe("dock");
  });

  it("stays docked when the enemy has built a ship, or the opening is over", () => {
    const approach = (others, number) => {
      const memory = tactician.setup();
      const scene = (x) => ({ ships: [...ours, { owner: 1, x, y: 60 }, ...others], planets, number });
      return [130, 123].map((x) => play(scene(x), memory)).at(-1);
    };
    expect(orderOf(approach(row(3, 1, 200, 10), 10), 0)).toBeNull();
    expect(orderOf(approach([], 31), 0)).toBeNull();
  });

  it("attacks an enemy that docks within reach of the first ships", () => {
    const docked = { owner: 1, x: 117, y: 80, planetId: 1 };
    const turn = play({ ships: [...ours.slice(1), docked], planets }, tactician.setup());
    expect(distance(goalOf(turn, 0), docked)).toBeLessThan(6);
  });
});

describe("desertion", () => {
  const ours = [
    { x: 200, y: 30 },
    { x: 108, y: 80, planetId: 0 },
  ];
  const planets = [{ x: 100, y: 80, radius: 6 }];
  const leader = row(30, 1, 10, 150);

  it("undocks and hides in the nearest corner when a four-player game is lost", () => {
    const turn = play({ ships: [...ours, ...leader, { owner: 2, x: 20, y: 20 }], planets });
    expect(goalOf(turn, 0)).toEqual({ x: 239, y: 1 });
    expect(orderOf(turn, 1).kind).toBe("undock");
  });

  it("plays on when there is nobody to outlive but the leader", () => {
    const turn = play({ ships: [...ours, ...leader], planets, playerCount: 4 });
    expect(distance(goalOf(turn, 0), planets[0])).toBeCloseTo(9);
    expect(orderOf(turn, 1)).toBeNull();
  });
});

describe("attack", () => {
  it("raids a docked enemy that is much nearer than any free planet", () => {
    const docked = { owner: 1, x: 192, y: 80, planetId: 0 };
    const planets = [
      { x: 200, y: 80, radius: 6 },
      { x: 20, y: 80, radius: 6 },
    ];
    expect(goalOf(play({ ships: [{ x: 170, y: 80 }, docked], planets }), 0).x).toBe(187);
    expect(goalOf(play({ ships: [{ x: 110, y: 80 }, docked], planets }), 0).x).toBe(29);
  });

  it("goes for a docked enemy when there is nothing to settle", () => {
    const docked = { owner: 1, x: 192, y: 80, planetId: 0 };
    const ships = [{ x: 100, y: 80 }, docked, { owner: 1, x: 60, y: 80 }];
    const turn = play({ ships, planets: [{ x: 200, y: 80, radius: 6 }] });
    expect(distance(goalOf(turn, 0), docked)).toBeLessThan(6);
  });
});

describe("collisions", () => {
  const chasers = [
    { owner: 1, x: 110, y: 79 },
    { owner: 1, x: 110, y: 81 },
    { owner: 1, x: 112, y: 80 },
  ];

  it.each([
    [
      "a docked friend",
      { ships: [{ x: 96, y: 80, planetId: 0 }], planets: [{ x: 96, y: 90, radius: 6, spots: 1 }] },
    ],
    ["a planet", { ships: [], planets: [{ x: 90, y: 80, radius: 5 }] }],
  ])("steers a flight around %s", (_what, { ships, planets }) => {
    const turn = play({ ships: [{ x: 100, y: 80 }, ...chasers, ...ships], planets });
    const move = turn.moveOf(turn.shipById(0));
    expect(move.velocityX).toBeLessThan(0);
    for (const body of [...turn.myShips.slice(1), ...turn.planets]) {
      expect(turn.closestApproach(move, body).distance).toBeGreaterThan(body.radius + 0.5);
    }
  });

  it("never brings two friends together or leaves the map in a melee in a corner", () => {
    const cells = fc.uniqueArray(fc.nat(399), { minLength: 20, maxLength: 120 });
    const isSafe = (taken) => {
      const place = (cell) => ({ x: 1 + (cell % 20) * 1.5, y: 1 + Math.floor(cell / 20) * 1.5 });
      const turn = play({ ships: taken.map((cell, index) => ({ ...place(cell), owner: index % 2 })) });
      const moves = turn.myShips.map((ship) => turn.moveOf(ship));
      expect(turn.encounters(moves)).toEqual([]);
      expect(moves.filter((move) => move.x + move.velocityX < 0 || move.y + move.velocityY < 0)).toEqual([]);
    };
    fc.assert(fc.property(cells, isSafe), { seed: 1, numRuns: 200 });
  });
});
