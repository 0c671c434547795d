import {
  angleTo,
  MAX_THRUST,
  meanPosition,
  type Point,
  pointAt,
  type Reply,
  type Ship,
} from "halyard/halite2";
import type { ChampionTurn } from "../parameters.js";
import { AT_REST, velocityTowards } from "../vectors.js";
import type { Forecaster } from "./forecaster.js";
import type { Guesses } from "./guesses.js";
import { REACH, targetOf } from "./surroundings.js";

/** The limit of `turn.fight`. */
export const MOST_REPLIES = 128;
/** However many there are, so that the budget does not change what the other replies count for. */
const SAMPLED_WEIGHT = 11;
const STAND_OFF_SAMPLES = 31;
/** Just inside the reach of our foremost ship, and so outside that of the others. */
const LURKING_GAP: number = REACH - 0.3;

/** What replies are drawn from. */
export interface Foresight {
  readonly forecaster: Forecaster;
  readonly guesses: Guesses;
}

/** Replies from the guessed plans and the opponent model, and an all-out charge. */
export function likelyReplies(
  turn: ChampionTurn,
  { forecaster, guesses }: Foresight,
  count: number,
): Reply[] {
  const known = new Map<Ship, Point[]>();
  const samplesOf = (ship: Ship): Point[] => {
    let samples = known.get(ship);
    if (samples !== undefined) return samples;
    const guessed = guesses.sample(turn, ship, count);
    samples = [...guessed, ...jittered(turn, forecaster.sample(turn, ship, count - guessed.length))];
    known.set(ship, samples);
    return samples;
  };
  const sampled = Array.from(
    { length: count },
    (_: unknown, index: number): Reply => ({
      weight: SAMPLED_WEIGHT / count,
      velocityOf: (ship: Ship): Point => samplesOf(ship)[index],
    }),
  );
  const charge = (ship: Ship): Point => velocityTowards(ship, targetOf(turn, ship), 2);
  return [...sampled, { weight: turn.parameters.chargeWeight, velocityOf: charge }];
}

/**
 * With the game at stake, the unlikely is tried too: every dash, and every wait for a lone ship to overreach.
 * A reply without weight counts only as the worst case.
 */
export function standOffReplies(turn: ChampionTurn, foresight: Foresight): Reply[] {
  const replies = likelyReplies(turn, foresight, STAND_OFF_SAMPLES);
  const { lurkWeight } = turn.parameters;
  const home = meanPosition(turn.myShips);
  for (let angle = 0; angle < 360; angle += 36) {
    replies.push({
      weight: 0,
      velocityOf: (ship: Ship): Point => pointAt(AT_REST, angleTo(ship, home) + angle, MAX_THRUST),
    });
  }
  for (let angle = -48; angle <= 48; angle += 8) {
    const lurk = (ship: Ship): Point => {
      const target = targetOf(turn, ship);
      return velocityTowards(ship, pointAt(target, angleTo(target, ship) + angle, LURKING_GAP), 0);
    };
    replies.push({ weight: lurkWeight, velocityOf: lurk });
  }
  return [...replies, { weight: 0, velocityOf: (): Point => AT_REST }];
}

function jittered(turn: ChampionTurn, samples: Point[]): Point[] {
  const places = 2 + Math.round(turn.parameters.replyJitter * samples.length);
  for (let index = 0; index < samples.length; index++) {
    const other = Math.min(index + turn.random.integer(places), samples.length - 1);
    [samples[index], samples[other]] = [samples[other], samples[index]];
  }
  return samples;
}
