import { createTurn, distance, type Point, pointAt, type Ship, type Turn } from "halyard/halite2";
import { describe, expect, it } from "vitest";
import { endOf, type Flight, isSafe, leastDistance, randomScene, safeMoves } from "./scenes.js";

const ALL_MOVES = Array.from({ length: 8 * 360 }, (_, move) =>
  pointAt({ x: 0, y: 0 }, move % 360, Math.floor(move / 360)),
);

function bruteForceMiss(turn: Turn, ship: Ship, goal: Point, others: readonly Flight[]) {
  let best = Number.POSITIVE_INFINITY;
  for (const velocity of ALL_MOVES) {
    const flight = { x: ship.x, y: ship.y, velocityX: velocity.x, velocityY: velocity.y };
    const miss = distance(endOf(flight), goal);
    if (miss < best && isSafe(turn, flight, others, 1e-6)) best = miss;
  }
  return best;
}

describe("a navigated move", () => {
  it("is the best of all 2,521, among moving friends, lone ships, planets and edges", () => {
    let hindered = 0;
    for (let seed = 0; seed < 250; seed++) {
      const scene = randomScene(seed, 40, 40, 30, 2);
      const turn = createTurn(scene);
      const [ship, ...friends] = turn.ships;
      const goal = scene.anywhere();
      const line = { ...ship, velocityX: goal.x - ship.x, velocityY: goal.y - ship.y };
      // With a planet or a wall of still ships in the way, the best move is not the one that ends nearest.
      if (turn.planets.some((planet) => leastDistance(line, planet) < planet.radius + 0.7)) continue;
      for (const friend of friends) {
        const isAlone = turn.within(friend, 2.3).length === 0 && isSafe(turn, friend, [], 1.3);
        if (!isAlone || scene.random.chance(0.5))
          turn.thrust(friend, 1 + scene.random.integer(7), scene.random.integer(360));
      }
      turn.moveTo(ship, goal);
      const [move] = turn.navigate();
      const best = bruteForceMiss(
        turn,
        ship,
        goal,
        friends.map((friend) => turn.moveOf(friend)),
      );
      if (best === Number.POSITIVE_INFINITY) expect(move.thrust).toBe(0);
      else expect(distance(endOf(move), goal), `seed ${seed}`).toBeCloseTo(best, 9);
      if (best > bruteForceMiss(turn, ship, goal, [])) hindered++;
    }
    expect(hindered).toBeGreaterThan(60);
  });

  it("takes the nearest whole angle in every direction", () => {
    for (let tenths = 0; tenths < 3600; tenths += 3) {
      if (tenths % 10 === 5) continue;
      const turn = createTurn({ ships: [{ x: 80, y: 80 }], backend: "verify" });
      turn.moveTo(turn.ships[0], pointAt(turn.ships[0], tenths / 10, 50));
      expect(turn.commands()).toBe(`t 0 7 ${Math.round(tenths / 10) % 360}`);
    }
  });

  it("keeps a margin from a graze that only rounding would decide", () => {
    const turn = createTurn({
      ships: [
        { x: 10, y: 10 },
        { x: 14, y: 11 + 1e-12 },
      ],
      backend: "verify",
    });
    turn.moveTo(turn.ships[0], { x: 100, y: 10 });
    expect(turn.commands()).toBe("t 0 7 359");
  });

  it("leads away from a ship that is nearer than that margin", () => {
    const turn = createTurn({
      ships: [
        { x: 10, y: 10 },
        { x: 9 - 1e-9, y: 10 },
      ],
      backend: "verify",
    });
    turn.moveTo(turn.ships[0], { x: 100, y: 10 });
    expect(turn.commands()).toBe("t 0 7 0");
  });

  it("dodges a friend's thrust even at its goal", () => {
    const turn = createTurn({
      ships: [
        { x: 10, y: 10 },
        { x: 14, y: 10 },
      ],
      backend: "verify",
    });
    turn.moveTo(turn.ships[1], turn.ships[1]);
    turn.thrust(turn.ships[0], 7, 0);
    expect(safeMoves(turn)[1].thrust).toBeGreaterThan(0);
  });
});

describe("a navigated fleet", () => {
  it("never collides in a crowd of ships that move, stay and belong to the enemy", () => {
    let moved = 0;
    for (let seed = 0; seed < 16; seed++) {
      const scene = randomScene(seed, 150, 40, 30);
      const ships = scene.ships.map((ship, index) => ({ ...ship, owner: index % 7 === 0 ? 1 : 0 }));
      const turn = createTurn({ ...scene, ships });
      const meetingPoint = scene.anywhere();
      for (const ship of turn.myShips) {
        if (scene.random.chance(0.9)) turn.moveTo(ship, seed % 2 === 0 ? meetingPoint : scene.anywhere());
      }
      moved += safeMoves(turn).filter((move) => move.thrust > 0).length;
    }
    expect(moved).toBeGreaterThan(16 * 100);
  });

  it("advances as a column at full speed, though the rear was ordered first", () => {
    const ships = Array.from({ length: 50 }, (_, index) => ({ x: 10 + 1.5 * index, y: 20 }));
    const turn = createTurn({ ships, backend: "verify" });
    for (const ship of turn.ships) turn.moveTo(ship, { x: ship.x + 100, y: 20 });
    expect(turn.navigate().map(({ thrust, angle }) => [thrust, angle])).toEqual(ships.map(() => [7, 0]));
  });

  it("stays safe when orders change after the author has navigated", () => {
    for (let seed = 0; seed < 12; seed++) {
      const scene = randomScene(seed, 80, 30, 20, 1);
      const turn = createTurn(scene);
      for (let round = 0; round < 4; round++) {
        for (const ship of turn.myShips) {
          if (scene.random.chance(0.3)) turn.moveTo(ship, scene.anywhere());
          else if (scene.random.chance(0.1)) turn.stay(ship);
        }
        expect(() => safeMoves(turn)).not.toThrow();
      }
    }
  });

  it("keeps the moves already read when more ships are given goals", () => {
    const scene = randomScene(1, 60, 30, 20, 1);
    const turn = createTurn(scene);
    for (const ship of turn.myShips.slice(0, 30)) turn.moveTo(ship, scene.anywhere());
    const first = turn.navigate();
    for (const ship of turn.myShips.slice(30)) turn.moveTo(ship, scene.anywhere());
    expect(safeMoves(turn).slice(0, 30)).toEqual(first);
  });
});
