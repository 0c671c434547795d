import type { Point } from "../../src/core/annotations.js";
import { Random } from "../../src/core/random.js";
import type { Exchange } from "../../src/core/replay.js";
import {
  approachPoint,
  createTurn,
  distance,
  type Planet,
  pointAt,
  type ScenePlanet,
  type SceneShip,
  type Ship,
} from "../../src/games/halite2/index.js";
import type { Goal, Space } from "../../src/games/halite2/kernels/types.js";
import type { Halite2Message } from "../../src/games/halite2/protocol/message.js";
import type { Bodies } from "../../src/games/halite2/sdk/bodies.js";
import type { RecordedGame } from "../suite.js";

/** One turn's input for every kernel. */
export interface Situation extends Space, Bodies {
  readonly ships: readonly Ship[];
  readonly planets: readonly Planet[];
  readonly goals: readonly Goal[];
}

/** The largest official map, with the most planets that it gets, holds 1,000 ships at this density. */
const STANDARD = { ships: 1000, width: 384, height: 256, planets: 24 } as const;
const SQUADRON = { ships: 25, radius: 10 } as const;
const GOAL_RANGE = { least: 20, most: 80 } as const;

/** One small scene, run again and again, is learnt by the branch predictor. So every size gets this many ships. */
const SHIPS_IN_ALL = 10_000;

export function madeUpSituations(shipCount: number, isScattered: boolean): Situation[] {
  const random = new Random(1);
  return Array.from(
    { length: situationCount(shipCount) },
    (): Situation => madeUpSituation(shipCount, isScattered, random),
  );
}

export function situationCount(shipCount: number): number {
  return Math.ceil(SHIPS_IN_ALL / shipCount);
}

/**
 * `shipCount` ships, all with goals, on a map that grows with them. They fly as squadrons, as in real games,
 * each to a point of its own; or they are scattered, each with its own goal, which is less work.
 */
function madeUpSituation(shipCount: number, isScattered: boolean, random: Random): Situation {
  const scale = Math.sqrt(shipCount / STANDARD.ships);
  const field = new Field(STANDARD.width * scale, STANDARD.height * scale, random);
  const planetCount = Math.round((STANDARD.planets * shipCount) / STANDARD.ships);
  while (field.planets.length < planetCount) field.tryPlanet();
  const goalOf = new Map<Point, Point>();
  while (goalOf.size < shipCount) {
    const centre = field.anywhere();
    const goal = field.goalNear(centre);
    const size = Math.min(isScattered ? 1 : SQUADRON.ships, shipCount - goalOf.size);
    for (let member = 0; member < size; member++) {
      const place = pointAt(centre, random.between(0, 360), SQUADRON.radius * Math.sqrt(random.next()));
      if (field.tryShip(place)) goalOf.set(place, goal);
    }
  }
  // In a game, neighbours on the map are not neighbours in the list.
  const goals = random
    .shuffle(field.ships)
    .map((ship: Point, shipIndex: number): Goal => ({ shipIndex, goal: goalOf.get(ship) as Point }));
  const { width, height, ships, planets } = createTurn(field);
  return { width, height, ships, planets, goals };
}

class Field {
  readonly width: number;
  readonly height: number;
  readonly planets: ScenePlanet[] = [];
  readonly ships: SceneShip[] = [];
  private readonly random: Random;

  constructor(width: number, height: number, random: Random) {
    this.width = width;
    this.height = height;
    this.random = random;
  }

  anywhere(): Point {
    return { x: this.random.between(0, this.width), y: this.random.between(0, this.height) };
  }

  goalNear(place: Point): Point {
    const { x, y } = pointAt(
      place,
      this.random.between(0, 360),
      this.random.between(GOAL_RANGE.least, GOAL_RANGE.most),
    );
    return { x: Math.min(Math.max(x, 0), this.width), y: Math.min(Math.max(y, 0), this.height) };
  }

  tryPlanet(): void {
    const planet = { ...this.anywhere(), radius: this.random.between(4, 16) };
    if (this.isOpen(planet, planet.radius + 4)) this.planets.push(planet);
  }

  tryShip(place: Point): boolean {
    const isFree =
      this.isOpen(place, 0.6) && this.ships.every((ship: Point): boolean => distance(ship, place) > 1.1);
    if (isFree) this.ships.push(place);
    return isFree;
  }

  private isOpen(place: Point, room: number): boolean {
    const toEdge = Math.min(place.x, place.y, this.width - place.x, this.height - place.y);
    return (
      toEdge > room &&
      this.planets.every((planet: ScenePlanet): boolean => distance(planet, place) > planet.radius + room)
    );
  }
}

/** Every turn of the seat with the most ships, whose free ships each make for the nearest enemy. */
export function recordedSituations({ replay }: RecordedGame): Situation[] {
  const seats = replay.players.map((_player: unknown, seat: number): Situation[] =>
    Array.from(
      replay.exchanges(seat),
      ({ prompt }: Exchange): Situation => situationOf(prompt.message() as Halite2Message),
    ),
  );
  return seats.reduce((best: Situation[], seat: Situation[]): Situation[] =>
    goalCount(seat) > goalCount(best) ? seat : best,
  );
}

function goalCount(situations: readonly Situation[]): number {
  return situations.reduce((total: number, { goals }: Situation): number => total + goals.length, 0);
}

function situationOf(message: Halite2Message): Situation {
  const { ships, planets, width, height, playerId } = message;
  const enemies = ships.filter((ship: Ship): boolean => ship.owner !== playerId);
  const goals: Goal[] = [];
  for (const [shipIndex, ship] of ships.entries()) {
    if (ship.owner !== playerId || !ship.canMove || enemies.length === 0) continue;
    const target = enemies.reduce(
      (nearest: Ship, enemy: Ship): Ship =>
        distance(ship, enemy) < distance(ship, nearest) ? enemy : nearest,
    );
    goals.push({ shipIndex, goal: approachPoint(ship, target) });
  }
  return { width, height, ships, planets, goals };
}
