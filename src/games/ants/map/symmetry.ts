import { InputError } from "../../../core/errors.js";
import type { Random } from "../../../core/random.js";
import { type AntsMap, type Placement, squaresOf } from "./ants-map.js";
import type { AntsTorus } from "./torus.js";

/** Moves the whole board onto itself, keeping distances. */
export type Motion = (square: number) => number;

/** For each player, the motion that takes player 0's surroundings to its own. */
export type Symmetry = readonly Motion[];

/** The bits of an orientation. */
export const FLIP_ROWS = 1;
export const FLIP_COLS = 2;
const TRANSPOSE = 4;

export function motion(torus: AntsTorus, from: number, to: number, orientation: number): Motion {
  const rowSign = orientation & FLIP_ROWS ? -1 : 1;
  const colSign = orientation & FLIP_COLS ? -1 : 1;
  return (square: number): number => {
    const rows = rowSign * (torus.y(square) - torus.y(from));
    const cols = colSign * (torus.x(square) - torus.x(from));
    return orientation & TRANSPOSE ? torus.shift(to, cols, rows) : torus.shift(to, rows, cols);
  };
}

/** The square's counterpart for each player. On an axis of the symmetry some are the same. */
export function imagesOf(symmetry: Symmetry, square: number): number[] {
  return symmetry.map((move: Motion): number => move(square));
}

/** The motions that keep water on water and hills on hills, and take player 0's hills to this player's. */
function motionsTo(map: AntsMap, origin: number, player: number): Motion[] {
  const { torus, water, hills } = map;
  const owners = new Map(hills.map((hill: Placement): [number, number] => [hill.square, hill.owner]));
  const waterSquares = [...water.keys()].filter((square: number): boolean => water[square] === 1);
  const fits = (move: Motion): boolean =>
    hills.every(({ square, owner }: Placement): boolean => {
      const newOwner = owners.get(move(square));
      return newOwner !== undefined && (owner === 0) === (newOwner === player);
    }) && waterSquares.every((square: number): boolean => water[move(square)] === 1);
  const orientations = [...Array(torus.height === torus.width ? 2 * TRANSPOSE : TRANSPOSE).keys()];
  return squaresOf(hills, player)
    .flatMap((hill: number): Motion[] =>
      orientations.map((orientation: number): Motion => motion(torus, origin, hill, orientation)),
    )
    .filter(fits);
}

/** How many squares the motions, in any sequence, can take the probe to. Counts no further than past `most`. */
function orbitSize(motions: Symmetry, probe: number, most: number): number {
  const orbit = new Set([probe]);
  for (const square of orbit) {
    for (const move of motions) orbit.add(move(square));
    if (orbit.size > most) break;
  }
  return orbit.size;
}

/** Picks one motion from each list such that, together, they only permute the probe's images. */
function complete(chosen: Symmetry, candidates: readonly Motion[][], probe: number): Symmetry | null {
  const playerCount = chosen.length + candidates.length;
  if (candidates.length === 0) {
    return orbitSize(chosen, probe, playerCount) === new Set(imagesOf(chosen, probe)).size ? chosen : null;
  }
  const agrees = (move: Motion): boolean => orbitSize([...chosen, move], probe, playerCount) <= playerCount;
  const [next, ...later] = candidates.map((motions: Motion[]): Motion[] => motions.filter(agrees));
  if (later.some((motions: Motion[]): boolean => motions.length === 0)) return null;
  for (const move of next) {
    const symmetry = complete([...chosen, move], later, probe);
    if (symmetry !== null) return symmetry;
  }
  return null;
}

/** One of the map's symmetries, at random. Throws an `InputError` if the map is not the same for all. */
export function findSymmetry(map: AntsMap, random: Random): Symmetry {
  const refusal = (cause: string): InputError =>
    new InputError(`${map.source}: food needs a symmetric map, but ${cause}`);
  const homeHills = squaresOf(map.hills, 0);
  if (homeHills.length === 0) throw refusal("player 0 has no hill");
  const candidates: Motion[][] = [];
  for (let player = 1; player < map.playerCount; player++) {
    const hillCount = squaresOf(map.hills, player).length;
    if (hillCount !== homeHills.length) {
      throw refusal(`player 0 has ${homeHills.length} hill(s) and player ${player} has ${hillCount}`);
    }
    const motions = motionsTo(map, homeHills[0], player);
    if (motions.length === 0) {
      throw refusal(`no shift, turn or mirror gives player ${player} the water and hills that player 0 has`);
    }
    candidates.push(random.shuffle(motions));
  }
  // A knight's move from a hill lies on none of the axes through that hill.
  const probe = map.torus.shift(homeHills[0], 1, 2);
  const symmetry = complete([(square: number): number => square], candidates, probe);
  if (symmetry === null) throw refusal("no one symmetry holds for all the players at once");
  return symmetry;
}
