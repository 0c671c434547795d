import { type Body, isAlive, type Planet, type Ship } from "./bodies.js";
import { toUint16 } from "./constants.js";
import { DOUBT, exactDistance, isWithinBySquares, roughDistance } from "./geometry.js";
import { type Direction, exactAngle, exactDirection } from "./imitation/exact-trig.js";
import { Vector } from "./imitation/vector.js";
import type { World } from "./world.js";

/** A step from a planet's surface to a spawn point, with the direction of that point from the centre. */
interface SpawnStep extends Direction {
  readonly x: number;
  readonly y: number;
}

const stepsByRadius: Map<number, SpawnStep[]> = new Map();

export function produceShips(world: World): void {
  const { BASE_PRODUCTIVITY, ADDITIONAL_PRODUCTIVITY, INFINITE_RESOURCES, PRODUCTION_PER_SHIP } =
    world.constants;
  const recruits: Ship[] = [];
  for (const planet of world.planets) {
    const workers = planet.dockedCount();
    if (workers === 0) continue;
    const effort = toUint16(BASE_PRODUCTIVITY + (workers - 1) * ADDITIONAL_PRODUCTIVITY);
    const output = Math.min(planet.resources, effort);
    if (!INFINITE_RESOURCES) planet.resources -= output;
    planet.storedProduction = toUint16(planet.storedProduction + output);
    while (planet.storedProduction >= PRODUCTION_PER_SHIP) {
      const point = freeSpawnPoint(world, planet, recruits);
      if (point === undefined) break;
      const ship = world.newShip(planet.attached[0].owner, point);
      planet.storedProduction -= PRODUCTION_PER_SHIP;
      world.players[ship.owner].built++;
      world.witness?.spawned(ship, planet);
      recruits.push(ship);
    }
  }
  world.enlist(recruits);
}

function freeSpawnPoint(world: World, planet: Planet, recruits: readonly Ship[]): Vector | undefined {
  const { SHIP_RADIUS } = world.constants;
  const clearance = SHIP_RADIUS * 3;
  planet.spawnPoints ??= spawnPointsOf(world, planet);
  const isFree = (point: Vector, margin: number): boolean => {
    const isInTheWay = (body: Body): boolean =>
      isAlive(body) && isWithinBySquares(point, body.position, clearance + body.radius + margin);
    return (
      !recruits.some(isInTheWay) && !world.broadPhase.someNear(point, clearance + SHIP_RADIUS, isInTheWay)
    );
  };
  if (world.arbiter !== null) return world.arbiter.spawnPoint(planet, planet.spawnPoints, isFree);
  return planet.spawnPoints.find((point: Vector): boolean => isFree(point, 0));
}

/** Nearest to the map's centre first. Mirror images tie on paper, and then the last bits choose. */
function spawnPointsOf(world: World, { position, radius }: Planet): Vector[] {
  const centre = new Vector(world.width / 2, world.height / 2);
  const compare = (left: Vector, right: Vector): number => {
    const gap = roughDistance(left, centre) - roughDistance(right, centre);
    return Math.abs(gap) > DOUBT ? gap : exactDistance(left, centre) - exactDistance(right, centre);
  };
  return spawnSteps(world.constants.SPAWN_RADIUS)
    .map(
      ({ x, y, cos, sin }: SpawnStep): Vector =>
        position.plus(new Vector(x + radius * cos, y + radius * sin)),
    )
    .filter((point: Vector): boolean => world.contains(point))
    .sort(compare);
}

function spawnSteps(spawnRadius: number): SpawnStep[] {
  const known = stepsByRadius.get(spawnRadius);
  if (known !== undefined) return known;
  const steps: SpawnStep[] = [];
  // Subtracting from zero, where a minus sign would give a negative zero and turn its angle.
  for (let x = 0 - spawnRadius; x <= spawnRadius; x++) {
    for (let y = 0 - spawnRadius; y <= spawnRadius; y++)
      steps.push({ x, y, ...exactDirection(exactAngle(y, x)) });
  }
  stepsByRadius.set(spawnRadius, steps);
  return steps;
}
