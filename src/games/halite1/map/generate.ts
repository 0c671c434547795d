import { InputError } from "../../../core/errors.js";
import type { Size } from "../../../core/match.js";
import { MersenneTwister } from "../../../core/mersenne-twister.js";
import { Random } from "../../../core/random.js";
import { type GameMap, MAX_PLAYERS, NEUTRAL } from "../board.js";
import { blur, drawNoise } from "./noise.js";
import { layOut, planTiling, type Source, type Tiling } from "./tiling.js";

/** The ladder's largest side was 50. A replay grows with the cube of the side, to 200 MB at this one. */
const MAX_GENERATED_SIDE = 128;
const LADDER_SIDES: readonly number[] = [20, 25, 25, 30, 30, 30, 35, 35, 35, 35, 40, 40, 40, 45, 45, 50];
/** This decimal, not two thirds. */
const OWN_SHARE_IN_BLUR = 0.66667;

export function ladderSize(seed: number): Size {
  const side = new Random(seed).pick(LADDER_SIDES);
  return { width: side, height: side };
}

/** The official map. It is often smaller than requested, so that it divides evenly among the players. */
export function generateMap(seed: number, requested: Size, playerCount: number): GameMap {
  checkRequest(requested, playerCount);
  const twister = new MersenneTwister(seed);
  const tiling = planTiling(requested, playerCount, twister.next() % 2 === 1);
  const { width, height, tile } = tiling;
  if (width === 0 || height === 0) {
    throw new InputError(`${requested.width}x${requested.height} is too small for ${playerCount} players`);
  }
  const productionNoise = drawNoise(tile, twister);
  const strengthNoise = drawNoise(tile, twister);
  const shiftSteps = playerCount === 6 ? 0 : twister.next() % (tiling.isWide ? tiling.columns : tiling.rows);
  const sources = layOut(tiling, shiftSteps);
  const productions = spread(productionNoise, sources, tiling, 6 + (twister.next() % 10));
  const strengths = spread(strengthNoise, sources, tiling, 150 + (twister.next() % 106));

  const startCell = Math.floor(tile.height / 2) * tile.width + Math.floor(tile.width / 2);
  const owners = new Uint8Array(width * height).fill(NEUTRAL);
  for (const [square, { cell, playerId }] of sources.entries()) {
    if (cell !== startCell) continue;
    owners[square] = playerId;
    productions[square] = Math.max(1, productions[square]);
  }
  return { width, height, productions, owners, strengths };
}

/** A tile's noise over the whole map, blurred and scaled so that its peak is `top`. */
function spread(noise: Float64Array, sources: readonly Source[], tiling: Tiling, top: number): Uint8Array {
  const passes = Math.floor((2 * Math.sqrt(tiling.width * tiling.height)) / 10) + 1;
  const tiled = Float64Array.from(sources, ({ cell }: Source): number => noise[cell]);
  const field = blur(tiled, tiling, OWN_SHARE_IN_BLUR, passes);
  const peak = Math.max(...field);
  return Uint8Array.from(field, (value: number): number => Math.round((value / peak) * top));
}

function checkRequest({ width, height }: Size, playerCount: number): void {
  if (playerCount < 1 || playerCount > MAX_PLAYERS) {
    throw new InputError(`Halite I is for 1 to ${MAX_PLAYERS} bots, not ${playerCount}`);
  }
  const isSide = (side: number): boolean => Number.isInteger(side) && side >= 1 && side <= MAX_GENERATED_SIDE;
  if (!isSide(width) || !isSide(height)) {
    throw new InputError(
      `the size of a Halite I map is 1 to ${MAX_GENERATED_SIDE} a side, not ${width}x${height}`,
    );
  }
}
