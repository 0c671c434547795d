import { InputError } from "../../../core/errors.js";
import type { Size } from "../../../core/match.js";
import type { Random } from "../../../core/random.js";
import { MAX_SIDE } from "../../../grid/torus.js";
import { type AntsMap, MAX_PLAYERS, MIN_PLAYERS, type Placement } from "./ants-map.js";
import { Disc } from "./disc.js";
import { chooseLayout } from "./layout.js";
import { paintMaze } from "./maze.js";
import { Terrain } from "./terrain.js";
import { AntsTorus } from "./torus.js";

const MIN_SIDE = 8;

/** Within the contest's range, with sides that any symmetry divides. */
function randomSize(playerCount: number, random: Random): Size {
  const area = playerCount * random.between(1400, 2200);
  const aspect = random.between(1, 1.6);
  const side = (square: number): number => playerCount * Math.round(Math.sqrt(square) / playerCount);
  return { width: side(area * aspect), height: side(area / aspect) };
}

/** A maze or an open map, the same for every player, in which all the land is joined. */
export function generateMap(playerCount: number, random: Random, size?: Size): AntsMap {
  if (playerCount < MIN_PLAYERS || playerCount > MAX_PLAYERS) {
    throw new InputError(`Ants needs ${MIN_PLAYERS} to ${MAX_PLAYERS} bots, not ${playerCount}`);
  }
  const paint = random.pick([paintMaze, paintLakes]);
  const { width, height } = size ?? randomSize(playerCount, random);
  if (Math.min(width, height) < MIN_SIDE || Math.max(width, height) > MAX_SIDE) {
    throw new InputError(`--size ${width}x${height}: each side must be from ${MIN_SIDE} to ${MAX_SIDE}`);
  }
  const torus = new AntsTorus({ width, height });
  const { symmetry, hills } = chooseLayout(torus, playerCount, random);
  const terrain = new Terrain(torus, symmetry);
  paint(terrain, random);
  terrain.settle(hills.map((hill: Placement): number => hill.square));
  return { source: "the generated map", torus, playerCount, water: terrain.water, hills, ants: [], food: [] };
}

const SMOOTHING_ROUNDS = 4;

/** Open country: noise, smoothed into lakes by letting each square follow the majority around it. */
export function paintLakes(terrain: Terrain, random: Random): void {
  const wetness = random.between(0.39, 0.44);
  terrain.paint((): boolean => random.chance(wetness));
  const block = new Disc(terrain.torus, 2);
  for (let round = 0; round < SMOOTHING_ROUNDS; round++) {
    terrain.paint((centre: number): boolean => {
      let balance = 0;
      for (const square of block.around(centre)) balance += terrain.water[square] ? 1 : -1;
      return balance > 0;
    });
  }
}
