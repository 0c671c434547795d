import { Random } from "halyard";
import {
  createTurn,
  distance,
  type Move,
  type Point,
  type Scene,
  type ScenePlanet,
  type SceneShip,
  type Turn,
} from "halyard/halite2";

/** Ships that touch neither each other nor a planet, on a map small enough to be crowded. */
export function randomScene(seed: number, shipCount: number, width = 60, height = 40, planetCount = 3) {
  const random = new Random(seed);
  const anywhere = () => ({ x: random.between(0, width), y: random.between(0, height) });
  const planets: ScenePlanet[] = Array.from({ length: planetCount }, () => ({
    ...anywhere(),
    radius: random.between(2, 8),
  }));
  const ships: SceneShip[] = [];
  while (ships.length < shipCount) {
    const place = anywhere();
    if (isFree(place, ships, planets)) ships.push(place);
  }
  return { random, anywhere, width, height, ships, planets, backend: "verify" as const };
}

export function isFree(place: Point, ships: readonly Point[], planets: readonly ScenePlanet[]) {
  return (
    ships.every((ship) => distance(ship, place) > 1.001) &&
    planets.every((planet) => distance(planet, place) > planet.radius + 0.501)
  );
}

/** Points along a line through the corners, at most `spacing` apart. */
export function along(spacing: number, ...corners: [number, number][]) {
  const points: Point[] = [{ x: corners[0][0], y: corners[0][1] }];
  for (const [x, y] of corners.slice(1)) {
    const from = points[points.length - 1];
    const steps = Math.ceil(distance(from, { x, y }) / spacing);
    for (let step = 1; step <= steps; step++) {
      points.push({ x: from.x + ((x - from.x) * step) / steps, y: from.y + ((y - from.y) * step) / steps });
    }
  }
  return points;
}

export type Flight = Point & { velocityX?: number; velocityY?: number };

/** Written without the kernels, to check them. */
export function leastDistance(first: Flight, second: Flight) {
  const x = first.x - second.x;
  const y = first.y - second.y;
  const speedX = (first.velocityX ?? 0) - (second.velocityX ?? 0);
  const speedY = (first.velocityY ?? 0) - (second.velocityY ?? 0);
  const time = Math.min(1, Math.max(0, -(x * speedX + y * speedY) / (speedX ** 2 + speedY ** 2) || 0));
  return Math.sqrt((x + speedX * time) ** 2 + (y + speedY * time) ** 2);
}

export const endOf = ({ x, y, velocityX = 0, velocityY = 0 }: Flight) => ({
  x: x + velocityX,
  y: y + velocityY,
});

export function isSafe(turn: Turn, flight: Flight, others: readonly Flight[], margin = 0) {
  const { x, y } = endOf(flight);
  return (
    x >= margin &&
    y >= margin &&
    x < turn.width - margin &&
    y < turn.height - margin &&
    turn.planets.every((planet) => leastDistance(flight, planet) > planet.radius + 0.5 + margin) &&
    others.every((other) => leastDistance(flight, other) > 1 + margin)
  );
}

/** Navigates, and gives every ship's move. Throws if a ship with a goal is going to hit anything. */
export function safeMoves(turn: Turn): Move[] {
  const navigated = turn.navigate();
  const moves = turn.ships.map((ship) => turn.moveOf(ship));
  for (const move of navigated) {
    const others = moves.filter((other) => other.ship !== move.ship);
    if (!isSafe(turn, move, others)) throw new Error(`ship ${move.ship.id} crashes in turn ${turn.number}`);
  }
  return moves;
}

/** Flies the scene's first ships to their goals. The number of turns that took, or Infinity. */
export function turnsToArrive(scene: Scene, goals: readonly Point[], maxTurns = 100, radius = 0.75) {
  let ships = scene.ships ?? [];
  for (let number = 1; number <= maxTurns; number++) {
    const turn = createTurn({ backend: "verify", ...scene, ships, number });
    for (const [index, goal] of goals.entries()) turn.moveTo(turn.ships[index], goal);
    const moves = safeMoves(turn);
    ships = ships.map((ship, index) => ({ ...ship, ...endOf(moves[index]) }));
    if (goals.every((goal, index) => distance(ships[index], goal) <= radius)) return number;
  }
  return Number.POSITIVE_INFINITY;
}
