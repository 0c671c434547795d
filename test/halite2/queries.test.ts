import fc from "fast-check";
import {
  type Body,
  createTurn,
  distance,
  type Filter,
  MAX_PLANETS,
  MAX_SHIPS,
  meanPosition,
  type Point,
  type Turn,
} from "halyard/halite2";
import { describe, expect, it } from "vitest";
import { leastDistance, randomScene } from "./scenes.js";

const names = (bodies: readonly Body[]) => bodies.map((body) => `${body.kind} ${body.id}`);

function passes(turn: Turn, body: Body, { kind, owner, docked }: Filter) {
  const relation = body.owner === null ? "none" : body.owner === turn.me ? "me" : "enemy";
  return (
    (kind === undefined || kind === body.kind) &&
    (owner === undefined || owner === relation || owner === body.owner) &&
    (docked === undefined || (body.kind === "ship" && docked === (body.planet !== null)))
  );
}

function bruteForce(turn: Turn, from: Point, filter: Filter) {
  return [...turn.ships, ...turn.planets]
    .filter((body) => body !== from && passes(turn, body, filter))
    .sort((a, b) => distance(from, a) - distance(from, b) || a.id - b.id);
}

const real = (low: number, high: number) =>
  fc.integer({ min: low * 1e6, max: high * 1e6 }).map((value) => value / 1e6);
// Whole coordinates make many ties; a far clump and a line make the grid uneven.
const layouts = [
  fc.record({ x: fc.nat(8), y: fc.nat(8) }),
  fc.record({ x: real(0, 240), y: real(0, 160) }),
  fc.oneof(fc.record({ x: real(0, 2), y: real(0, 2) }), fc.record({ x: real(230, 231), y: real(150, 151) })),
  fc.record({ x: fc.constant(5), y: real(0, 160) }),
];
const filters = fc.record(
  {
    kind: fc.constantFrom("ship", "planet"),
    owner: fc.constantFrom("me", "enemy", "none", 0, 2),
    docked: fc.boolean(),
  },
  { requiredKeys: [] },
);
const turns = fc
  .constantFrom(...layouts)
  .chain((place) =>
    fc.tuple(
      fc.array(place, { maxLength: 150, size: "max" }),
      fc.array(place, { minLength: 1, maxLength: 9 }),
    ),
  )
  .map(([ships, planets]) =>
    createTurn({
      backend: "verify",
      ships: ships.map((place, index) => ({
        ...place,
        id: (index * 37) % 151,
        owner: index % 3,
        planetId: index % 4 ? undefined : 0,
      })),
      planets: planets.map((place, index) => ({ ...place, radius: 3, owner: [0, null, 1][index % 3] })),
    }),
  );

describe("queries by distance", () => {
  it("count a crowd and find its middle as a list of its members does", () => {
    fc.assert(
      fc.property(
        turns,
        filters,
        fc.oneof(fc.nat(9), real(0, 90), fc.constant(Infinity)),
        (turn, filter, radius) => {
          const origins = [...turn.ships.slice(0, 8), ...turn.planets, { x: -3, y: 4 }];
          turn.crowdEach(origins, radius, filter).forEach((crowd, index) => {
            const members = bruteForce(turn, origins[index], filter).filter(
              (body) => distance(body, origins[index]) <= radius,
            );
            const near = (value) => (members.length > 0 ? expect.closeTo(value, 9) : Number.NaN);
            const { x, y } = meanPosition(members);
            expect(crowd).toEqual({ count: members.length, x: near(x), y: near(y) });
            expect(turn.crowd(origins[index], radius, filter)).toEqual(crowd);
          });
        },
      ),
      { numRuns: 40, seed: 1 },
    );
  });

  it("match brute force, ties included, singly and for a fleet", () => {
    const outside = fc.record({ x: real(-500, 500), y: real(-500, 500) });
    const property = fc.property(
      turns,
      filters,
      fc.nat(40),
      fc.nat(12),
      outside,
      (turn, filter, count, radius, point) => {
        const fleet = [point, turn.planets[0], ...turn.ships.slice(0, 6)];
        const sorted = fleet.map((from) => bruteForce(turn, from, filter));
        const near = sorted.map((list, index) =>
          list.filter((body) => distance(fleet[index], body) <= radius),
        );
        expect(turn.byDistanceEach(fleet, filter).map(names)).toEqual(sorted.map(names));
        expect(turn.nearestEach(fleet, count, filter).map(names)).toEqual(
          sorted.map((list) => names(list.slice(0, count))),
        );
        expect(turn.withinEach(fleet, radius, filter).map(names)).toEqual(near.map(names));
        expect(names(turn.byDistance(point, filter))).toEqual(names(sorted[0]));
        expect(names(turn.nearest(point, count, filter))).toEqual(names(sorted[0].slice(0, count)));
        expect(names(turn.within(fleet[1], radius, filter))).toEqual(names(near[1]));
      },
    );
    fc.assert(property, { seed: 2, numRuns: 250 });
  });

  it("count a body that is exactly as far as the radius", () => {
    const turn = createTurn(randomScene(1, 200));
    const [from, ...others] = turn.ships;
    for (const other of others) expect(turn.within(from, distance(from, other)).at(-1)).toBe(other);
  });

  it("answer for their own turn when many turns share the kernels", () => {
    const all = Array.from({ length: 40 }, (_, seed) => createTurn(randomScene(seed, 10)));
    for (const turn of [...all, ...all, ...all.toReversed()]) {
      expect(turn.byDistance(turn.ships[0])).toEqual(bruteForce(turn, turn.ships[0], {}));
    }
  });

  it("find a ship by any id, however alike the ids are in their low bits", () => {
    const ids = Array.from({ length: 200 }, (_, index) => (index % 3) + 2 ** (index % 40) * 64 * index);
    const distinct = [...new Set(ids)];
    const turn = createTurn({ ships: distinct.map((id, index) => ({ id, x: index, y: 1 })) });
    expect(distinct.map((id) => turn.shipById(id))).toEqual(turn.ships);
    for (const id of [3, 2 ** 32, -1, 0.5, Number.NaN]) expect(turn.shipById(id)).toBeNull();
    expect(createTurn({}).shipById(0)).toBeNull();
  });

  it("give more results than the kernels' buffers hold at once", () => {
    const turn = createTurn(randomScene(1, 400));
    const lists = turn.withinEach(turn.ships, 100, { kind: "ship" });
    expect(lists.map((list) => list.length)).toEqual(turn.ships.map(() => 399));
    expect(names(lists[399])).toEqual(names(bruteForce(turn, turn.ships[399], { kind: "ship" })));
    expect(turn.encounters(turn.ships, 100).length).toBe((400 * 399) / 2);
  });

  it("name what is wrong with a question", () => {
    const turn = createTurn({ ships: [{ x: 1, y: 1 }] });
    const origin = { x: 0, y: 0 };
    expect(() => turn.nearest({ x: Number.NaN, y: 0 }, 1)).toThrow(/coordinate.*NaN/);
    expect(() => turn.nearest(origin, -1)).toThrow("count of 0 or more, but got -1");
    expect(() => turn.within(origin, Number.NaN)).toThrow("radius of 0 or more, but got NaN");
    expect(() => turn.byDistance(origin, { owner: "mine" as "me" })).toThrow("but got mine");
    expect(() => turn.byDistance(origin, { kind: "ships" as "ship" })).toThrow("but got ships");
  });
});

describe("closest approach", () => {
  it("lists as unsafe just the thrusts that brute force finds", () => {
    const margin = 0.25;
    let unsafeCount = 0;
    let moveCount = 0;
    for (let seed = 1; seed <= 20; seed++) {
      const turn = createTurn({ ...randomScene(seed, 6 * seed, 90, 60, 3), backend: "verify" });
      expect(turn.unsafeMoves()).toEqual([]);
      for (const ship of turn.myShips) turn.thrust(ship, turn.random.integer(8), turn.random.integer(360));
      const isNear = (move, body, radius) =>
        turn.closestApproach(move, body).distance <= radius + 0.5 + margin;
      const isInside = (value, size) => value >= margin && size - value >= margin;
      const moves = turn.myShips.map((ship) => turn.moveOf(ship));
      const unsafe = moves.filter(
        (move) =>
          move.thrust > 0 &&
          (!isInside(move.x + move.velocityX, turn.width) ||
            !isInside(move.y + move.velocityY, turn.height) ||
            turn.planets.some((planet) => isNear(move, planet, planet.radius)) ||
            moves.some(
              (other) => other !== move && (isNear(move, other, 0.5) || isNear(move, other.ship, 0.5)),
            )),
      );
      expect(turn.unsafeMoves(margin).sort((a, b) => a.ship.id - b.ship.id)).toEqual(unsafe);
      expect(() => turn.unsafeMoves(Number.NaN)).toThrow(RangeError);
      unsafeCount += unsafe.length;
      moveCount += moves.length;
    }
    expect(Math.min(unsafeCount, moveCount - unsafeCount)).toBeGreaterThan(50);
  });

  const turn = createTurn({ backend: "verify" });
  const mover = { x: 0, y: 0, velocityX: 4, velocityY: 0 };

  it.each([
    ["passing", { x: 1, y: 3 }, 0.25, 3],
    ["head on", { x: 4, y: 0, velocityX: -4 }, 0.5, 0],
    ["still closing at the end", { x: 7, y: 4 }, 1, 5],
    ["parting", { x: -2, y: 0 }, 0, 2],
    ["side by side", { ...mover, y: 2 }, 0, 2],
  ])("of two bodies %s", (_, other, time, distance) => {
    expect(turn.closestApproach(mover, other)).toEqual({ time, distance });
  });

  it("finds in a fleet exactly the pairs that brute force does", () => {
    for (let seed = 0; seed < 30; seed++) {
      const { ships, random } = randomScene(seed, 4 * seed);
      const fleet = ships.map((ship, id) => ({
        ...ship,
        id,
        velocityX: random.between(-7, 7),
        velocityY: random.between(-7, 7),
      }));
      const limit = seed % 2 === 0 ? undefined : 6;
      const expected = fleet.flatMap((first) =>
        fleet
          .slice(first.id + 1)
          .filter((second) => leastDistance(first, second) <= (limit ?? 1))
          .map((second) => ({ first, second, ...turn.closestApproach(first, second) })),
      );
      const found = turn.encounters(fleet, limit);
      expect(found.sort((a, b) => a.first.id - b.first.id || a.second.id - b.second.id)).toEqual(expected);
    }
  });
});

describe("capacity", () => {
  const lattice = (count: number, step: number) =>
    Array.from({ length: count }, (_, index) => ({
      x: 5 + step * (index % 200),
      y: 5 + step * Math.floor(index / 200),
    }));

  it("holds the stated numbers of ships and planets", () => {
    const planets = lattice(MAX_PLANETS, 3).map(({ x, y }) => ({ x, y: y + 600, radius: 1 }));
    const turn = createTurn({
      width: 700,
      height: 700,
      ships: lattice(MAX_SHIPS, 3),
      planets,
      backend: "verify",
    });
    for (const ship of turn.ships) turn.moveTo(ship, { x: ship.x + 20, y: ship.y });
    const moves = turn.navigate();
    expect(moves.filter((move) => move.thrust === 7).length).toBe(MAX_SHIPS);
    expect(turn.encounters(moves).length).toBe(0);
    expect(turn.byDistance({ x: 0, y: 0 }).length).toBe(MAX_SHIPS + MAX_PLANETS);
    expect(turn.nearestEach(turn.ships, 4).at(-1)?.length).toBe(4);
  });

  it("refuses more by name", () => {
    const planets = lattice(MAX_PLANETS + 1, 3).map((place) => ({ ...place, radius: 1 }));
    expect(() => createTurn({ ships: lattice(MAX_SHIPS + 1, 3) })).toThrow(
      "32769 ships are more than the 32768",
    );
    expect(() => createTurn({ planets })).toThrow("1025 planets are more than the 1024");
  });
});
