import fc from "fast-check";
import { createTurn, distance, FleetSurvey } from "halyard/halite2";
import { expect, it } from "vitest";

const TARGETS = { actions: "targets", listLength: 5 };

/** Whole coordinates on a small board, so that equal distances and radii are common. */
const place = { x: fc.integer({ min: 0, max: 12 }), y: fc.integer({ min: 0, max: 12 }) };
const scenes = fc.record({
  ships: fc.array(fc.record({ ...place, owner: fc.integer({ min: 0, max: 2 }) }), {
    maxLength: 40,
    size: "max",
  }),
  planets: fc.array(
    fc.record({ ...place, radius: fc.integer({ min: 3, max: 5 }), owner: fc.constantFrom(null, 0, 1) }),
    { maxLength: 20, size: "max" },
  ),
});

const nearestFirst = (ship, bodies) =>
  bodies
    .filter((body) => body !== ship)
    .sort((one, other) => distance(ship, one) - distance(ship, other) || one.id - other.id);

function bruteForce(turn, ship, length) {
  const padded = (values, filler = values.at(-1) ?? 0) =>
    Array.from({ length }, (_, index) => values[index] ?? filler);
  const distances = (bodies) => bodies.map((body) => distance(ship, body));
  const planets = [turn.unownedPlanets, turn.myPlanets, turn.enemyPlanets];
  const largest = planets.map((list) =>
    list.toSorted((one, other) => other.radius - one.radius || one.id - other.id),
  );
  return [
    ...[...planets, turn.myShips, turn.enemyShips].flatMap((list) =>
      padded(distances(nearestFirst(ship, list))),
    ),
    ...largest.flatMap((list) => padded(list.map((planet) => planet.radius))),
    ...largest.flatMap((list) => padded(distances(list), -99)),
    ...[turn.myShips, turn.enemyShips, turn.myPlanets, turn.unownedPlanets, turn.enemyPlanets].map(
      (list) => list.length,
    ),
  ];
}

it("gives the sixty classic features in their order", () => {
  const turn = createTurn({
    ships: [
      { x: 10, y: 10 },
      { x: 13, y: 14, owner: 1 },
      { x: 15, y: 10, owner: 1 },
    ],
    planets: [
      { x: 30, y: 10, radius: 4 },
      { x: 10, y: 50, radius: 6 },
      { x: 10, y: 40, radius: 6 },
      { x: 70, y: 10, radius: 3, owner: 1 },
    ],
  });
  const five = (value) => Array(5).fill(value);
  expect([...new FleetSurvey(turn).features]).toEqual(
    [
      [[20, 30, 40, 40, 40], five(0), five(60), five(0), five(5)],
      [[6, 6, 4, 4, 4], five(0), five(3)],
      [[40, 30, 20, -99, -99], five(-99), [60, -99, -99, -99, -99]],
      [1, 2, 0, 3, 1],
    ].flat(2),
  );
});

it("agrees with brute force on both backends, at any list length", () => {
  fc.assert(
    fc.property(scenes, fc.integer({ min: 1, max: 9 }), (scene, listLength) => {
      const turn = createTurn({ ...scene, backend: "verify" });
      const { ships, features } = new FleetSurvey(turn, { actions: "plans", listLength });
      expect(features).toEqual(
        Float32Array.from(ships.flatMap((ship) => bruteForce(turn, ship, listLength))),
      );
    }),
    { seed: 1, numRuns: 150 },
  );
});

it("offers the three nearest of each kind as targets, and masks the missing ones", () => {
  fc.assert(
    fc.property(scenes, (scene) => {
      const turn = createTurn(scene);
      const survey = new FleetSurvey(turn, TARGETS);
      expect(survey.features.every(Number.isFinite)).toBe(true);
      survey.ships.forEach((ship, row) => {
        const expected = [turn.myPlanets, turn.unownedPlanets, turn.enemyPlanets, turn.enemyShips].flatMap(
          (list) => [0, 1, 2].map((rank) => nearestFirst(ship, list)[rank] ?? null),
        );
        expect(survey.targets[row]).toEqual(expected);
        expect(survey.masks[row]).toBe(
          expected.reduce((mask, body, action) => mask + (body ? 2 ** action : 0), 0) || 1,
        );
      });
    }),
    { seed: 2, numRuns: 50 },
  );
});

it("describes a fleet too large for one call, and only the ships that can move", () => {
  const ships = Array.from({ length: 600 }, (_, id) => ({
    x: (id * 37) % 239,
    y: (id * 11) % 157,
    owner: id % 2,
  }));
  const turn = createTurn({
    ships: [...ships, { x: 5, y: 5, planetId: 0 }],
    planets: [{ x: 9, y: 9, radius: 4 }],
    backend: "verify",
  });
  const survey = new FleetSurvey(turn);
  expect(survey.ships).toHaveLength(300);
  expect(survey.features).toEqual(
    Float32Array.from(survey.ships.flatMap((ship) => bruteForce(turn, ship, 5))),
  );
});

const mine = { x: 50, y: 50 };
const enemy = { x: 90, y: 50, owner: 1 };
const unowned = { x: 50, y: 90, radius: 5 };
const ours = (spots) => ({ x: 20, y: 50, radius: 5, spots });
const miner = { x: 14, y: 50, planetId: 0 };

it.each([
  ["attack goes for the nearest enemy", 0, [], [unowned], enemy],
  ["mine own goes to our planet", 1, [miner], [ours(2), unowned], ours(2)],
  ["mine own attacks if it is full", 1, [miner], [ours(1), unowned], enemy],
  ["mine own takes the next plan if we have none", 1, [], [unowned], unowned],
  ["mine unowned goes to an unowned planet", 2, [miner], [ours(2), unowned], unowned],
  ["mine unowned attacks if there is none", 2, [miner], [ours(2)], enemy],
])("%s", (_title, plan, others, planets, aim) => {
  const turn = createTurn({ ships: [mine, enemy, ...others], planets });
  new FleetSurvey(turn).follow([plan]);
  const { goal } = turn.orderOf(turn.myShips[0]);
  expect(distance(goal, aim)).toBeLessThanOrEqual(8);
});

it("docks once in range, and refuses a masked action", () => {
  const turn = createTurn({ ships: [{ x: 50, y: 83 }, enemy], planets: [unowned] });
  const survey = new FleetSurvey(turn, TARGETS);
  survey.follow([3]);
  expect(turn.commands().trim()).toBe("d 0 0");
  expect(() => survey.follow([0])).toThrow("ship 0 cannot take action 0");
});

const TACTICS = { actions: "tactics", listLength: 5 };
const [GATHER, RETREAT] = [12, 13];

it("gives the tactics the targets' columns and masks, and finite ones of their own", () => {
  fc.assert(
    fc.property(scenes, (scene) => {
      const turn = createTurn({ ...scene, backend: "verify" });
      const [targets, tactics] = [TARGETS, TACTICS].map((space) => new FleetSurvey(turn, space));
      expect(tactics.features.every(Number.isFinite)).toBe(true);
      tactics.ships.forEach((_ship, row) => {
        expect(tactics.features.subarray(row * 125, row * 125 + 113)).toEqual(
          targets.features.subarray(row * 113, (row + 1) * 113),
        );
        expect(tactics.masks[row] % 2 ** GATHER).toBe(targets.masks[row]);
      });
      for (const action of [GATHER, RETREAT]) {
        const goals = tactics.ships.map((_ship, row) => tactics.goalOf(row, action) ?? { x: 0, y: 0 });
        expect(goals.every(({ x, y }) => Number.isFinite(x + y))).toBe(true);
      }
    }),
    { seed: 3, numRuns: 50 },
  );
});

it("gathers in the middle of the group, and retreats a full move from the enemies", () => {
  const friends = [mine, { x: 53, y: 50, health: 51 }, { x: 50, y: 56 }];
  const enemies = [
    { x: 62, y: 45, owner: 1 },
    { x: 62, y: 55, owner: 1 },
  ];
  const turn = createTurn({ ships: [...friends, ...enemies] });
  const survey = new FleetSurvey(turn, TACTICS, [turn.myShips[0]]);
  const goalAfter = (action) => {
    survey.follow([action]);
    return turn.orderOf(turn.myShips[0]).goal;
  };
  expect([GATHER, RETREAT].map(goalAfter)).toEqual([
    { x: 51, y: 52 },
    { x: 43, y: 50 },
  ]);
  expect(survey.features.subarray(113)).toEqual(
    Float32Array.of(Math.sqrt(5), 0.2, 1.2, 1.2, 0, 2, 13, 13, 13, 0, 0, 0.6),
  );
});

it("allows a manoeuvre only with an undocked enemy near", () => {
  const manoeuvresAt = (x) =>
    new FleetSurvey(createTurn({ ships: [mine, { ...enemy, x }] }), TACTICS).masks[0] >> GATHER;
  expect([70, 71, 94, 95].map(manoeuvresAt)).toEqual([0b11, 0b01, 0b01, 0]);
});
