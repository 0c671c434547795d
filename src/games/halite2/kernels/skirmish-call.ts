import type { Point } from "../../../core/annotations.js";
import type { Buffers, Core } from "./core.js";
import { MAX_REPLIES, MAX_SIDE } from "./limits.js";
import { writePlanets } from "./navigation-call.js";
import type { Circle } from "./types.js";

const LANES = 4;

/** A ship as it is once the volleys that open the turn have been fired. */
export interface Combatant extends Point {
  readonly health: number;
  readonly worth: number;
  /** `FIRES_NOW`, `FIRES_NEXT` and `IS_ARRIVING`. */
  readonly traits: number;
}

export interface Friend extends Combatant {
  /** `thrust * DEGREES + angle`. */
  readonly move: number;
  readonly aim: Point;
  readonly pull: number;
}

export interface Rival extends Combatant {
  /** Its velocity under each reply. */
  readonly velocities: readonly Point[];
}

export interface Skirmish {
  /** The movers, then the others that fight, and then those that are only in the way. */
  readonly friends: readonly Friend[];
  readonly moverCount: number;
  readonly fightingCount: number;
  readonly rivals: readonly Rival[];
  /** Of the replies. They add up to 1. */
  readonly weights: readonly number[];
  readonly planets: readonly Circle[];
  readonly width: number;
  readonly height: number;
  readonly caution: number;
  readonly cohesion: number;
  readonly killShare: number;
  readonly climbs: number;
  /** For each climb. */
  readonly trials: number;
  readonly seed: number;
}

export interface SkirmishResult {
  /** One for each mover. */
  readonly moves: Int32Array;
  /** What those moves gain against each reply. */
  readonly gains: Float64Array;
}

export function searchSkirmish({ buffers, routines }: Core, skirmish: Skirmish): SkirmishResult {
  const { friends, moverCount, fightingCount, rivals, weights, planets, width, height } = skirmish;
  const replyCount = Math.ceil(weights.length / LANES) * LANES;
  writeFriends(buffers, skirmish);
  writeRivals(buffers, rivals, replyCount);
  writePlanets(buffers, planets);
  buffers.replyWeight.fill(0).set(weights);
  routines.describeSkirmish(
    moverCount,
    fightingCount,
    friends.length,
    rivals.length,
    replyCount,
    planets.length,
    width,
    height,
  );
  routines.weighSkirmish(skirmish.caution, skirmish.cohesion, skirmish.killShare);
  routines.searchSkirmish(skirmish.climbs, skirmish.trials, skirmish.seed);
  return { moves: buffers.results.slice(0, moverCount), gains: buffers.replyGain.slice(0, weights.length) };
}

function writeFriends(buffers: Buffers, { friends, moverCount, fightingCount }: Skirmish): void {
  const { bodyX, bodyY, results } = buffers;
  for (let index = 0; index < friends.length; index++) {
    const friend = friends[index];
    bodyX[index] = friend.x;
    bodyY[index] = friend.y;
    results[index] = friend.move;
    if (index < fightingCount) writeUnit(buffers, index, friend);
    if (index >= moverCount) continue;
    buffers.targetX[index] = friend.aim.x;
    buffers.targetY[index] = friend.aim.y;
    buffers.moverPull[index] = friend.pull;
  }
}

function writeRivals(buffers: Buffers, rivals: readonly Rival[], replyCount: number): void {
  const { rivalX, rivalY, replyX, replyY } = buffers;
  for (let index = 0; index < rivals.length; index++) {
    const { x, y, velocities } = rivals[index];
    rivalX[index] = x;
    rivalY[index] = y;
    writeUnit(buffers, MAX_SIDE + index, rivals[index]);
    for (let reply = 0; reply < replyCount; reply++) {
      // Spare lanes repeat the last reply with no weight, which changes neither the mean nor the worst.
      const velocity = velocities[Math.min(reply, velocities.length - 1)];
      replyX[index * MAX_REPLIES + reply] = velocity.x;
      replyY[index * MAX_REPLIES + reply] = velocity.y;
    }
  }
}

function writeUnit(buffers: Buffers, unit: number, { health, worth, traits }: Combatant): void {
  buffers.unitHealth[unit] = health;
  buffers.unitWorth[unit] = worth;
  buffers.unitTraits[unit] = traits;
}
