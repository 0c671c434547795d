import { Random } from "halyard";
import { createTurn, distance, type Point, pointAt, type SceneShip } from "halyard/halite2";
import { describe, expect, it } from "vitest";
import { along, endOf, isFree, turnsToArrive } from "./scenes.js";

const planetsAt = (points: readonly Point[], radius: number) => points.map((point) => ({ ...point, radius }));
const enemiesAt = (points: readonly Point[]) => points.map((point) => ({ ...point, owner: 1 }));

/** Open to the west, so that the way to a goal in the east starts by going away from it. */
const cup = (spacing: number) => along(spacing, [50, 55], [110, 55], [110, 105], [50, 105]);
const spiral = (spacing: number) =>
  along(spacing, [90, 80], [110, 80], [110, 100], [70, 100], [70, 60], [130, 60], [130, 120], [50, 120]);

describe("a ship's route", () => {
  const start = { x: 100, y: 88 };
  const east = { x: 160, y: 80 };

  it.each([
    ["a planet straight ahead", { planets: planetsAt([{ x: 125, y: 85 }], 16) }, 11],
    ["a cup of planets", { planets: planetsAt(cup(8), 5) }, 28],
    ["a cup of idle friends", { ships: cup(1.9) }, 27],
    ["a cup of enemies", { ships: enemiesAt(cup(1.05)) }, 27],
    ["a spiral of planets", { planets: planetsAt(spiral(5), 3) }, 48],
    ["a spiral of ships", { ships: spiral(1.6) }, 46],
    ["planets that reach the nearer edge", { planets: planetsAt(along(15, [130, 150], [130, 40]), 9.8) }, 21],
  ])("gets round %s", (_, obstacles: { ships?: SceneShip[] }, turnLimit) => {
    const scene = { ...obstacles, ships: [start, ...(obstacles.ships ?? [])] };
    expect(turnsToArrive(scene, [east], turnLimit)).toBeLessThanOrEqual(turnLimit);
  });

  it("slips between a planet and the edge when there is room, and goes the long way when not", () => {
    const turnsPast = (gap: number) =>
      turnsToArrive({ ships: [{ x: 30, y: 2 }], planets: [{ x: 60, y: 16 + gap, radius: 16 }] }, [
        { x: 90, y: 2 },
      ]);
    expect(turnsPast(1)).toBeLessThanOrEqual(10);
    expect(turnsPast(0.4)).toBeGreaterThan(12);
    expect(turnsPast(0.4)).toBeLessThanOrEqual(15);
  });

  it("starts from deep in the notch between two ships, or touching a single one", () => {
    for (const spacing of [1.05, 1.3, 1.5, 1.9]) {
      const wall = Array.from({ length: 11 }, (_, index) => ({ x: 60, y: 40 + index * spacing }));
      const notch = { x: 60 - Math.sqrt(1.001 - (spacing / 2) ** 2), y: 40 + 4.5 * spacing };
      expect(turnsToArrive({ ships: [notch, ...wall] }, [{ x: 70, y: notch.y }])).toBeLessThanOrEqual(7);
    }
    const touching = [
      { x: 50, y: 50 },
      { x: 51.00001, y: 50 },
    ];
    expect(turnsToArrive({ ships: touching }, [{ x: 54, y: 50 }])).toBeLessThanOrEqual(4);
  });

  it("reaches the far side of planets ringed by docked ships", () => {
    for (let seed = 0; seed < 60; seed++) {
      const random = new Random(seed);
      const planet = { x: 80, y: 80, radius: random.between(3, 16) };
      const around = (least: number, most: number) =>
        pointAt(planet, random.between(0, 360), planet.radius + random.between(least, most));
      const docked = Array.from({ length: 4 + seed / 2 }, () => ({ ...around(0.6, 4.5), planetId: 0 }));
      const scene = { planets: [planet], ships: [around(5.6, 8), ...docked] };
      expect(turnsToArrive(scene, [around(5.7, 8)]), `seed ${seed}`).toBeLessThanOrEqual(13);
    }
  });

  it("crosses fields of planets that clump into clusters", () => {
    for (let seed = 0; seed < 60; seed++) {
      const random = new Random(seed);
      // The lane along the top edge stays open, so there always is a way.
      const planets = Array.from({ length: 30 }, () => ({
        x: random.between(30, 170),
        y: random.between(15, 100),
        radius: random.between(4, 12),
      }));
      const scene = { width: 200, height: 100, planets, ships: [{ x: 5, y: 90 }] };
      expect(turnsToArrive(scene, [{ x: 195, y: 90 }]), `seed ${seed}`).toBeLessThanOrEqual(48);
    }
  });

  it.each([
    ["inside a planet", { x: 86, y: 80 }, 4.5],
    ["at a planet's centre", { x: 80, y: 80 }, 10.5],
    ["off the map", { x: -50, y: 30 }, 50],
    ["walled in", { x: 155, y: 80 }, 6],
  ])("ends as near as it can to a goal %s", (_, goal, leastMiss) => {
    const pen = Array.from({ length: 40 }, (_, index) => pointAt({ x: 150, y: 80 }, 9 * index, 10));
    let place: Point = { x: 40, y: 80 };
    for (let count = 0; count < 25; count++) {
      const turn = createTurn({
        ships: [place, ...pen],
        planets: [{ x: 80, y: 80, radius: 10 }],
        backend: "verify",
      });
      turn.moveTo(turn.ships[0], goal);
      place = endOf(turn.navigate()[0]);
    }
    expect(distance(place, goal)).toBeLessThan(leastMiss + 0.75);
  });
});

describe("a crowd", () => {
  function crowdAt(seed: number, count: number, left: number) {
    const random = new Random(seed);
    const ships: Point[] = [];
    while (ships.length < count) {
      const place = { x: left + random.between(0, 15), y: random.between(30, 50) };
      if (isFree(place, ships, [])) ships.push(place);
    }
    return ships;
  }
  const planetGate = (gap: number) =>
    planetsAt(
      [
        { x: 60, y: 20 - gap / 2 },
        { x: 60, y: 60 + gap / 2 },
      ],
      20,
    );
  const shipGate = (gap: number) => [
    ...along(1.5, [60, 0.5], [60, 39.5 - gap / 2]),
    ...along(1.5, [60, 40.5 + gap / 2], [60, 79.5]),
  ];

  it.each([1.5, 2.2, 4])("gets through a gap of %d between planets, or in a wall of ships", (gap) => {
    for (let seed = 0; seed < 2; seed++) {
      const crowd = crowdAt(seed, 40, 15);
      const goals = crowd.map(() => ({ x: 105, y: 40 }));
      for (const gate of [
        { ships: crowd, planets: planetGate(gap) },
        { ships: [...crowd, ...shipGate(gap)] },
      ]) {
        expect(turnsToArrive({ width: 120, height: 80, ...gate }, goals, 50, 12)).toBeLessThanOrEqual(50);
      }
    }
  });

  it("passes another that comes the opposite way through a gap for one", () => {
    const ships = [...crowdAt(1, 6, 15), ...crowdAt(2, 6, 90)];
    const goals = ships.map(({ x }) => ({ x: x < 60 ? 105 : 15, y: 40 }));
    expect(
      turnsToArrive({ width: 120, height: 80, ships, planets: planetGate(1.8) }, goals, 60, 8),
    ).toBeLessThanOrEqual(60);
  });
});
