import type { Point } from "../../src/core/annotations.js";
import type { Size } from "../../src/core/match.js";
import { Random } from "../../src/core/random.js";
import { distance, pointAt } from "../../src/games/halite2/index.js";
import { generateMap } from "../../src/games/halite2/map/generate.js";
import { DOCKED } from "../../src/games/halite2/protocol/message.js";
import { StatePrompts } from "../../src/games/halite2/protocol/state-prompts.js";
import type { PlanetSite } from "../../src/games/halite2/rules/bodies.js";
import { STANDARD_CONSTANTS } from "../../src/games/halite2/rules/constants.js";
import { MODERN } from "../../src/games/halite2/rules/imitation/profiles.js";
import { type ShipStart, World } from "../../src/games/halite2/rules/world.js";

/** The largest official map, which sets the density of every battlefield. */
const TILE = { width: 384, height: 256, ships: 1000 } as const;
const SHIP_SPACING = 1.5;

export interface Battlefield extends Size {
  readonly planets: readonly PlanetSite[];
  /** New places for all the ships at each call. */
  scatter(): ShipStart[];
}

export function battlefield(shipCount: number): Battlefield {
  const scale = Math.sqrt(shipCount / TILE.ships);
  const size = { width: Math.round(TILE.width * scale), height: Math.round(TILE.height * scale) };
  const planets = tilePlanets(size);
  const random = new Random(shipCount);
  return { ...size, planets, scatter: (): ShipStart[] => scatterShips(shipCount, size, planets, random) };
}

/** What player 0 is sent in a duel of this many ships: the set-up, then `turnCount` turns, all different. */
export function battlefieldMessages(shipCount: number, turnCount: number): string[] {
  const { scatter, ...map } = battlefield(shipCount);
  return Array.from({ length: turnCount + 1 }, (_unused: unknown, turn: number): string => {
    const world = new World({ ...map, playerCount: 2, ships: scatter() }, STANDARD_CONSTANTS, MODERN);
    dockAtAlternatePlanets(world);
    return new StatePrompts(world, turn === 0 ? "setup" : "turn").to(0).text();
  });
}

function tilePlanets({ width, height }: Size): PlanetSite[] {
  const map = generateMap({
    seed: 1,
    size: TILE,
    homeCount: 2,
    playerCount: 2,
    constants: STANDARD_CONSTANTS,
  });
  const planets: PlanetSite[] = [];
  for (let top = 0; top < height; top += TILE.height) {
    for (let left = 0; left < width; left += TILE.width) {
      for (const { x, y, radius } of map.planets) planets.push({ x: left + x, y: top + y, radius });
    }
  }
  return planets.filter(
    ({ x, y, radius }: PlanetSite): boolean => x + radius + 4 < width && y + radius + 4 < height,
  );
}

/** Ship `n` is beside planet `n`; the rest of both fleets are mixed over the whole map, so that most are in a fight. */
function scatterShips(
  count: number,
  size: Size,
  planets: readonly PlanetSite[],
  random: Random,
): ShipStart[] {
  const ships: ShipStart[] = [];
  const takenCells = new Set<number>();
  const cellOf = ({ x, y }: Point): number =>
    Math.floor(y / SHIP_SPACING) * size.width + Math.floor(x / SHIP_SPACING);
  const around = [-size.width, 0, size.width].flatMap((row: number): number[] => [row - 1, row, row + 1]);
  while (ships.length < count) {
    const host: PlanetSite | undefined = planets[ships.length];
    const place = host
      ? pointAt(host, random.between(0, 360), host.radius + 2)
      : { x: random.between(1, size.width - 1), y: random.between(1, size.height - 1) };
    if (around.some((offset: number): boolean => takenCells.has(cellOf(place) + offset))) continue;
    if (planets.some((planet: PlanetSite): boolean => distance(place, planet) < planet.radius + 1)) continue;
    takenCells.add(cellOf(place));
    ships.push({ ...place, owner: ships.length % 2 });
  }
  return ships;
}

/** Half of the planets stay free, so that a bot which only settles has work to do too. */
function dockAtAlternatePlanets(world: World): void {
  for (const ship of world.ships) {
    if (ship.id >= world.planets.length || ship.id % 4 >= 2) continue;
    ship.status = DOCKED;
    ship.planetId = ship.id;
    world.planets[ship.id].attached.push(ship);
  }
}
