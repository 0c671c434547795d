import { MAX_STRENGTH } from "halyard/halite1";
import { type Board, OPPOSITES, STEPS, STILL } from "../board.js";

/** Enemy pieces further than this from our land cannot touch ours in one turn. */
export const SIGHT = 3;
/** Every move is described by this many traits, each a place in a table of weights. */
export const TRAITS_PER_MOVE = 8;
export const TRAIT_COUNT = 2 * TRAITS_PER_MOVE * 32;

/** What the forecast reads, beside the board. */
export interface View {
  readonly board: Board;
  /** Steps to our land through squares without ground, up to one more than `SIGHT` and 1. */
  readonly depths: Uint8Array;
  /** For each square, the sum of our strength on and beside it, and how many of those squares are ours. */
  readonly force: Int32Array;
  readonly contacts: Uint8Array;
}

export function viewOf(board: Board): View {
  const force = new Int32Array(board.area);
  const contacts = new Uint8Array(board.area);
  for (const square of board.mine) {
    for (let step = 0; step < STEPS; step++) {
      force[board.next[square * STEPS + step]] += board.strengths[square];
      contacts[board.next[square * STEPS + step]]++;
    }
  }
  const depths = board.depthsFrom(
    board.mine,
    SIGHT + 1,
    (square: number): boolean => board.ground(square) === 0,
  );
  return { board, depths, force, contacts };
}

function band(value: number, edges: readonly number[]): number {
  let index = 0;
  while (index < edges.length && value >= edges[index]) index++;
  return index;
}

const RIPENESS: readonly number[] = [0.01, 1.5, 3, 5, 6, 7, 10];
const SIZE: readonly number[] = [15, 40, 100, 200];
const ODDS: readonly number[] = [0.01, 0.4, 1, 2];

/** A new player is expected to wait until it is ripe and then to come at us. */
export function firstGuess(): Float64Array {
  const weights = new Float64Array(TRAIT_COUNT);
  for (let ripeness = 0; ripeness <= RIPENESS.length; ripeness++) {
    for (let range = 0; range < 3; range++) {
      weights[placeOf(STILL, 0, ripeness * 3 + range)] = (range === 2 ? 5 : 3.5 + range) - 0.6 * ripeness;
    }
  }
  [1.5, -0.5, -1.5, 2, 0.5, 0, -0.5, -4].forEach((weight: number, kind: number): void => {
    for (let range = 0; range < 3; range++) weights[placeOf(1, 0, kind * 3 + range)] = weight;
  });
  return weights;
}

function placeOf(step: number, trait: number, value: number): number {
  return ((step === STILL ? 0 : TRAITS_PER_MOVE) + trait) * 32 + value;
}

/** The traits of an enemy piece's five moves, one move after another. */
export function traitsOf(view: View, square: number): Uint16Array {
  const { board, depths, force, contacts } = view;
  const { next, strengths, productions, owners } = board;
  const strength = strengths[square];
  const ripeness = band(strength / Math.max(0.5, productions[square]), RIPENESS);
  const size = band(strength, SIZE);
  const range = Math.min(2, Math.max(0, depths[square] - 2));
  const traits = new Uint16Array(STEPS * TRAITS_PER_MOVE);
  let gaps = 0;
  let mostContacts = 0;
  let mostForce = 0;
  for (let step = 1; step < STEPS; step++) {
    const to = next[square * STEPS + step];
    if (board.isGap(to)) gaps++;
    if (board.ground(to) > 0) continue;
    mostContacts = Math.max(mostContacts, contacts[to]);
    mostForce = Math.max(mostForce, force[to]);
  }
  for (let step = 0; step < STEPS; step++) {
    const to = next[square * STEPS + step];
    const { beside, pile, nearby, menace } = crowdAt(view, square, to);
    const peril = band(menace / (strength + 1), ODDS);
    const stronger = Math.min(2, beside);
    let values: number[];
    if (step === STILL) {
      values = [
        ripeness * 3 + range,
        size * 3 + range,
        gaps * 5 + size,
        stronger * 2 + (pile > MAX_STRENGTH ? 1 : 0) + 6 * range,
        peril * 3 + range,
        Math.min(2, nearby) * 3 + range,
        mostContacts * 3 + Math.floor(ripeness / 3),
        gaps * 5 + peril,
      ];
    } else {
      const approach = Math.sign(depths[to] - depths[square]) + 1;
      const ground = board.ground(to);
      const kind = ground > 0 ? (strength > ground ? 6 : 7) : (board.isGap(to) ? 3 : 0) + approach;
      const heading = ground > 0 ? 3 : approach;
      const behind = next[square * STEPS + OPPOSITES[step]];
      const isOnward = strengths[behind] === 0 && owners[behind] === owners[square];
      const there = owners[to] === owners[square] ? strengths[to] : -1;
      const company =
        there < 0
          ? 0
          : there === 0
            ? 1
            : (there + strength > MAX_STRENGTH ? 4 : 2) + (there > strength ? 1 : 0);
      values = [
        kind * 3 + range,
        kind * 3 + Math.floor(ripeness / 3),
        contacts[to] * 4 + (contacts[to] === mostContacts ? 2 : 0) + (force[to] === mostForce ? 1 : 0),
        (stronger * 2 + (pile > MAX_STRENGTH ? 1 : 0)) * 4 + heading,
        peril * 4 + heading,
        Math.min(2, nearby) * 4 + heading,
        company * 4 + heading,
        (Math.sign(productions[to] - productions[square]) + 1) * 8 + (isOnward ? 4 : 0) + heading,
      ];
    }
    for (let trait = 0; trait < TRAITS_PER_MOVE; trait++) {
      traits[step * TRAITS_PER_MOVE + trait] = placeOf(step, trait, values[trait]);
    }
  }
  return traits;
}

interface Crowd {
  /** The piece's stronger friends that could step onto the square, and its strength with the strongest. */
  readonly beside: number;
  readonly pile: number;
  /** Its stronger friends that could step beside the square. */
  readonly nearby: number;
  /** The most that we could bring to one square in reach of it. */
  readonly menace: number;
}

function crowdAt({ board, force }: View, square: number, to: number): Crowd {
  const { next, strengths, owners } = board;
  const strength = strengths[square];
  let [beside, strongest, nearby, menace] = [0, 0, 0, 0];
  for (let step = 0; step < STEPS; step++) {
    const near = next[to * STEPS + step];
    menace = Math.max(menace, force[near] - board.ground(near));
    if (step === STILL) continue;
    if (near !== square && owners[near] === owners[square] && strengths[near] >= strength) {
      beside++;
      strongest = Math.max(strongest, strengths[near]);
    }
    // Straight on and to the right: together, every square two steps away once.
    for (let turning = 0; turning < 2; turning++) {
      const far = next[near * STEPS + 1 + ((step - 1 + turning) % 4)];
      if (far !== square && owners[far] === owners[square] && strengths[far] >= strength) nearby++;
    }
  }
  return { beside, pile: strength + strongest, nearby, menace };
}
