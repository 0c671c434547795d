import { STILL, type Step } from "../../../grid/torus.js";
import { MAX_STRENGTH } from "../board.js";
import { type Direction, type Square, stepOf } from "./square.js";
import type { World } from "./world.js";

export interface Wish {
  readonly square: Square;
  /** Best first. */
  readonly directions: readonly Direction[];
}

/** By step, the step that undoes it. */
const OPPOSITES: readonly Step[] = [0, 3, 4, 1, 2];

function strengthAfter({ strength, production }: Square, step: number): number {
  return step === STILL ? Math.min(MAX_STRENGTH, strength + production) : strength;
}

/** Our strength on `target` once the orders so far are played, before the cap and any fight. */
export function arrivingAt(world: World, target: Square, undecided?: Uint8Array): number {
  let total = 0;
  for (let step = 0; step < OPPOSITES.length; step++) {
    const origin = world.beside(target, step);
    const comes = origin.isMine && world.moves[origin.index] === OPPOSITES[step];
    if (comes && !undecided?.[origin.index]) total += strengthAfter(origin, step);
  }
  return total;
}

/** Strongest first, so that the pieces with the most to lose choose freely and the rest fit around them. */
export function moveAll(world: World, wishes: readonly Wish[]): void {
  const ours = wishes.filter(({ square }: Wish): boolean => world.owners[world.claim(square)] === world.me);
  const undecided = new Uint8Array(world.squares.length);
  for (const { square } of ours) undecided[square.index] = 1;
  ours.sort((first: Wish, second: Wish): number => second.square.strength - first.square.strength);
  for (const wish of ours) {
    undecided[wish.square.index] = 1;
    world.moves[wish.square.index] = thriftiestStep(world, wish, undecided);
    undecided[wish.square.index] = 0;
  }
}

function thriftiestStep(world: World, { square, directions }: Wish, undecided: Uint8Array): Step {
  let best: Step = STILL;
  let leastWaste = Number.POSITIVE_INFINITY;
  const consider = (step: Step): void => {
    if (leastWaste === 0) return;
    const room = Math.max(0, MAX_STRENGTH - arrivingAt(world, world.beside(square, step), undecided));
    const waste = Math.max(0, strengthAfter(square, step) - room);
    if (waste >= leastWaste) return;
    best = step;
    leastWaste = waste;
  };
  for (const direction of directions) consider(stepOf(direction));
  consider(STILL);
  // Stronger pieces are about to overfill this square: step aside, on our own land.
  for (const step of OPPOSITES) if (leastWaste > 0 && world.beside(square, step).isMine) consider(step);
  return best;
}
