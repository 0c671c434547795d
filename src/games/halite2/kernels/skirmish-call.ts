import type { Exports } from "#wasm/halite2";
import { MAX_REPLIES, MAX_SIDE } from "#wasm/halite2";
import type { Point } from "../../../core/annotations.js";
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

export function searchSkirmish(core: Exports, skirmish: Skirmish): SkirmishResult {
  const { friends, moverCount, fightingCount, rivals, weights, planets, width, height } = skirmish;
  const replyCount = Math.ceil(weights.length / LANES) * LANES;
  writeFriends(core, skirmish);
  writeRivals(core, rivals, replyCount);
  writePlanets(core, planets);
  core.replyWeight.fill(0).set(weights);
  core.describeSkirmish(
    moverCount,
    fightingCount,
    friends.length,
    rivals.length,
    replyCount,
    planets.length,
    width,
    height,
  );
  core.weighSkirmish(skirmish.caution, skirmish.cohesion, skirmish.killShare);
  core.searchSkirmish(skirmish.climbs, skirmish.trials, skirmish.seed);
  return { moves: core.results.slice(0, moverCount), gains: core.replyGain.slice(0, weights.length) };
}

function writeFriends(core: Exports, { friends, moverCount, fightingCount }: Skirmish): void {
  const { bodyX, bodyY, results } = core;
  for (let index = 0; index < friends.length; index++) {
    const friend = friends[index];
    bodyX[index] = friend.x;
    bodyY[index] = friend.y;
    results[index] = friend.move;
    if (index < fightingCount) writeUnit(core, index, friend);
    if (index >= moverCount) continue;
    core.targetX[index] = friend.aim.x;
    core.targetY[index] = friend.aim.y;
    core.moverPull[index] = friend.pull;
  }
}

function writeRivals(core: Exports, rivals: readonly Rival[], replyCount: number): void {
  const { rivalX, rivalY, replyX, replyY } = core;
  for (let index = 0; index < rivals.length; index++) {
    const { x, y, velocities } = rivals[index];
    rivalX[index] = x;
    rivalY[index] = y;
    writeUnit(core, MAX_SIDE + index, rivals[index]);
    for (let reply = 0; reply < replyCount; reply++) {
      // Spare lanes repeat the last reply with no weight, which changes neither the mean nor the worst.
      const velocity = velocities[Math.min(reply, velocities.length - 1)];
      replyX[index * MAX_REPLIES + reply] = velocity.x;
      replyY[index * MAX_REPLIES + reply] = velocity.y;
    }
  }
}

function writeUnit(core: Exports, unit: number, { health, worth, traits }: Combatant): void {
  core.unitHealth[unit] = health;
  core.unitWorth[unit] = worth;
  core.unitTraits[unit] = traits;
}
