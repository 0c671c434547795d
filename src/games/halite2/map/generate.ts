import type { Size } from "../../../core/match.js";
import { MersenneTwister } from "../../../core/mersenne-twister.js";
import type { Constants } from "../rules/constants.js";
import type { Layout, ShipStart } from "../rules/world.js";
import { PlanetPlacer } from "./planet-placer.js";
import { checkSize, sizeFromSeed } from "./size.js";

const SHIP_SPACING = 3;

export interface MapRequest {
  readonly seed: number;
  readonly size?: Size;
  /** 2 or 4. */
  readonly homeCount: number;
  /** 1 in a solo game, and otherwise the same as `homeCount`. */
  readonly playerCount: number;
  readonly constants: Constants;
}

/** The official "SolarSystem" map for a seed. */
export function generateMap({ seed, size, homeCount, playerCount, constants }: MapRequest): Layout {
  const { width, height } = size ?? sizeFromSeed(seed);
  checkSize({ width, height });
  const random = new MersenneTwister(seed);
  const homes = homeQuarters(homeCount, random).map(([across, down]: number[], owner: number): ShipStart => {
    return { owner, x: Math.floor((across * width) / 4), y: Math.floor((down * height) / 4) };
  });
  const planets = new PlanetPlacer({ width, height }, homes, constants, random).placeAll();
  const ships = homes
    .slice(0, playerCount)
    .flatMap((home: ShipStart): ShipStart[] => fleetAt(home, constants.SHIPS_PER_PLAYER));
  return { width, height, playerCount, planets, ships };
}

/** Each home's place across and down the map, in quarters. */
function homeQuarters(homeCount: number, random: MersenneTwister): number[][] {
  const both = (place: (quarter: number) => number[]): number[][] => [1, 3].map(place);
  if (homeCount === 4) {
    return [1, 3].flatMap((down: number): number[][] => both((across: number): number[] => [across, down]));
  }
  const isSideBySide = random.next() % 2 === 0;
  return both((quarter: number): number[] => (isSideBySide ? [quarter, 2] : [2, quarter]));
}

/** A column that grows from the home, first up and then down. */
function fleetAt(home: ShipStart, shipCount: number): ShipStart[] {
  return Array.from({ length: shipCount }, (_: unknown, index: number): ShipStart => {
    const offset = SHIP_SPACING * Math.ceil(index / 2);
    return { ...home, y: index % 2 === 1 ? home.y - offset : home.y + offset };
  });
}
