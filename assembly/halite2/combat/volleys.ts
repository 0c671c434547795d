// Plays out a plan under a batch of replies at a time: this turn's volleys and collisions, and then the volleys
// that open the next turn, which no order can change.
import { loadVector, reserve, storeVector } from "../../shared/memory";
import { replyGain, unitHealth, unitTraits, unitWorth } from "../buffers";
import { FIRES_NEXT, FIRES_NOW, MAX_SIDE } from "../limits";
import {
  cellOf,
  collidesAt,
  endsInRange,
  inRangeAt,
  LANES,
  lineOf,
  metRivals,
  NEVER,
  rammedRivals,
} from "./contacts";
import { skirmish } from "./skirmish";

const VOLLEY: f32 = 64;
const FULL_HEALTH: f32 = 255;
const MOST_HITS = 4;
/** Each round re-aims the volleys that would have hit a wreck. More rounds hardly ever change anything. */
const MOST_ROUNDS = 3;
const MAX_PAIRS: i32 = MAX_SIDE * MAX_SIDE;

// The units and pairs that meet under the present replies. Units and cells are given as indexes of lanes.
const units: StaticArray<i32> = reserve<i32>(2 * MAX_SIDE);
const pairFriend: StaticArray<i32> = reserve<i32>(MAX_PAIRS);
const pairRival: StaticArray<i32> = reserve<i32>(MAX_PAIRS);
const pairCell: StaticArray<i32> = reserve<i32>(MAX_PAIRS);
const rammingPairs: StaticArray<i32> = reserve<i32>(MAX_PAIRS);
let unitCount: i32 = 0;
let pairCount: i32 = 0;
let rammingCount: i32 = 0;

const UNIT_LANES: i32 = 2 * MAX_SIDE * LANES;
const health: StaticArray<f32> = reserve<f32>(UNIT_LANES);
const worth: StaticArray<f32> = reserve<f32>(UNIT_LANES);
const powerNow: StaticArray<f32> = reserve<f32>(UNIT_LANES);
const powerNext: StaticArray<f32> = reserve<f32>(UNIT_LANES);
const healthLeft: StaticArray<f32> = reserve<f32>(UNIT_LANES);
const share: StaticArray<f32> = reserve<f32>(UNIT_LANES);
const survives: StaticArray<i32> = reserve<i32>(UNIT_LANES);
const firesAt: StaticArray<i32> = reserve<i32>(UNIT_LANES);
const diesAt: StaticArray<i32> = reserve<i32>(UNIT_LANES);
const pairMoment: StaticArray<i32> = reserve<i32>(MAX_PAIRS * LANES);
// Without SIMD, lists are quicker than masks.
const firedAt: StaticArray<i32> = reserve<i32>(UNIT_LANES);
const nearPairs: StaticArray<i32> = reserve<i32>(MAX_PAIRS);
const firstHits: StaticArray<i32> = reserve<i32>(MOST_HITS);

export function musterUnits(): void {
  for (let friend = 0; friend < skirmish.friendCount; friend++) muster(friend, -1);
  for (let rival = 0; rival < skirmish.rivalCount; rival++) muster(MAX_SIDE + rival, 1);
}

function muster(unit: i32, sign: f64): void {
  for (let lane = unit * LANES; lane < (unit + 1) * LANES; lane++) {
    health[lane] = <f32>unitHealth[unit];
    worth[lane] = <f32>(sign * unitWorth[unit]);
    powerNow[lane] = unitTraits[unit] & FIRES_NOW ? VOLLEY : 0;
    powerNext[lane] = unitTraits[unit] & FIRES_NEXT ? VOLLEY : 0;
  }
}

/** Fills `replyGain` with what the rivals lose less what the friends lose. */
export function playReplies(): void {
  for (let batch = 0; batch < skirmish.replyCount / LANES; batch++) {
    listPairs(batch);
    if (pairCount > 0) {
      exchangeVolleys();
      for (let round = 1; round < MOST_ROUNDS && findDeaths(-VOLLEY); round++) exchangeVolleys();
      if (rammingCount > 0) collide();
      exchangeNextVolleys();
    }
    countLosses(batch);
  }
}

function listPairs(batch: i32): void {
  let unitsSoFar = 0;
  let pairsSoFar = 0;
  let allMet = 0;
  rammingCount = 0;
  for (let friend = 0; friend < skirmish.friendCount; friend++) {
    const line = inline.always(lineOf(friend, batch));
    if (metRivals[line] === 0) continue;
    units[unitsSoFar++] = friend * LANES;
    allMet |= metRivals[line];
    for (let met = metRivals[line]; met !== 0; met &= met - 1) {
      const rival = ctz(met);
      if ((rammedRivals[line] >> rival) & 1) rammingPairs[rammingCount++] = pairsSoFar;
      pairFriend[pairsSoFar] = friend * LANES;
      pairRival[pairsSoFar] = (MAX_SIDE + rival) * LANES;
      pairCell[pairsSoFar++] = inline.always(cellOf(line, rival));
    }
  }
  for (; allMet !== 0; allMet &= allMet - 1) units[unitsSoFar++] = (MAX_SIDE + ctz(allMet)) * LANES;
  unitCount = unitsSoFar;
  pairCount = pairsSoFar;
  for (let index = 0; index < unitCount; index++) {
    if (ASC_FEATURE_SIMD) storeVector(diesAt, units[index], i32x4.splat(NEVER));
    else diesAt[units[index]] = NEVER;
  }
}

/** Each ship fires once, at the first living enemy that comes in range. */
function exchangeVolleys(): void {
  if (ASC_FEATURE_SIMD) {
    const never = i32x4.splat(NEVER);
    for (let index = 0; index < unitCount; index++) {
      // Just short of never, so that it equals no pair's moment.
      storeVector(firesAt, units[index], i32x4.splat(NEVER - 1));
      storeVector(healthLeft, units[index], loadVector(health, units[index]));
    }
    for (let pair = 0; pair < pairCount; pair++) {
      const friend = pairFriend[pair];
      const rival = pairRival[pair];
      const contact = loadVector(inRangeAt, pairCell[pair]);
      const isLate = i32x4.gt_s(contact, i32x4.min_s(loadVector(diesAt, friend), loadVector(diesAt, rival)));
      const moment = v128.or(contact, v128.and(isLate, never));
      storeVector(pairMoment, pair * LANES, moment);
      storeVector(firesAt, friend, i32x4.min_s(loadVector(firesAt, friend), moment));
      storeVector(firesAt, rival, i32x4.min_s(loadVector(firesAt, rival), moment));
    }
    for (let pair = 0; pair < pairCount; pair++) {
      const moment = loadVector(pairMoment, pair * LANES);
      inline.always(hurt(pairRival[pair], inline.always(volleyOf(pairFriend[pair], moment))));
      inline.always(hurt(pairFriend[pair], inline.always(volleyOf(pairRival[pair], moment))));
    }
    return;
  }
  for (let index = 0; index < unitCount; index++) {
    firesAt[units[index]] = NEVER;
    healthLeft[units[index]] = health[units[index]];
  }
  for (let pair = 0; pair < pairCount; pair++) {
    const friend = pairFriend[pair];
    const rival = pairRival[pair];
    const moment = inRangeAt[pairCell[pair]];
    if (moment > diesAt[friend] || moment > diesAt[rival]) continue;
    aim(friend, rival, moment);
    aim(rival, friend, moment);
  }
  for (let index = 0; index < unitCount; index++) {
    const unit = units[index];
    if (firesAt[unit] !== NEVER) healthLeft[firedAt[unit]] -= powerNow[unit];
  }
}

function aim(shooter: i32, target: i32, moment: i32): void {
  if (moment >= firesAt[shooter]) return;
  firesAt[shooter] = moment;
  firedAt[shooter] = target;
}

function volleyOf(shooter: i32, moment: v128): v128 {
  return v128.and(i32x4.eq(moment, loadVector(firesAt, shooter)), loadVector(powerNow, shooter));
}

function hurt(unit: i32, damage: v128): void {
  storeVector(healthLeft, unit, f32x4.sub(loadVector(healthLeft, unit), damage));
}

/** For the units left with this much health or less, sets `diesAt` to the moment of the volley that kills. */
function findDeaths(mostHealth: f32): bool {
  let isFound = false;
  for (let index = 0; index < unitCount; index++) {
    if (ASC_FEATURE_SIMD) {
      const lanes = f32x4.le(loadVector(healthLeft, units[index]), f32x4.splat(mostHealth));
      if (!v128.any_true(lanes)) continue;
      findDeathInLanes(units[index], lanes);
    } else {
      if (healthLeft[units[index]] > mostHealth) continue;
      findDeath(units[index]);
    }
    isFound = true;
  }
  return isFound;
}

function findDeathInLanes(unit: i32, lanes: v128): void {
  const never = i32x4.splat(NEVER);
  let first = never;
  let second = never;
  let third = never;
  let fourth = never;
  for (let pair = 0; pair < pairCount; pair++) {
    if (pairFriend[pair] !== unit && pairRival[pair] !== unit) continue;
    const moment = loadVector(pairMoment, pair * LANES);
    const volley = inline.always(volleyOf(pairFriend[pair] + pairRival[pair] - unit, moment));
    const hit = v128.bitselect(moment, never, f32x4.gt(volley, f32x4.splat(0)));
    fourth = i32x4.min_s(fourth, i32x4.max_s(third, hit));
    third = i32x4.min_s(third, i32x4.max_s(second, hit));
    second = i32x4.min_s(second, i32x4.max_s(first, hit));
    first = i32x4.min_s(first, hit);
  }
  const hits = <i32>ceil(health[unit] / VOLLEY);
  const death = hits >= MOST_HITS ? fourth : hits === 3 ? third : hits === 2 ? second : first;
  storeVector(diesAt, unit, i32x4.min_s(loadVector(diesAt, unit), v128.bitselect(death, never, lanes)));
}

function findDeath(unit: i32): void {
  const last = min(<i32>ceil(health[unit] / VOLLEY), MOST_HITS) - 1;
  for (let place = 0; place <= last; place++) firstHits[place] = NEVER;
  for (let index = 0; index < unitCount; index++) {
    const shooter = units[index];
    if (firedAt[shooter] !== unit || powerNow[shooter] === 0) continue;
    const hit = firesAt[shooter];
    for (let place = last; place > 0; place--)
      firstHits[place] = min(firstHits[place], max(firstHits[place - 1], hit));
    firstHits[0] = min(firstHits[0], hit);
  }
  diesAt[unit] = min(diesAt[unit], firstHits[last]);
}

/** Two ships that live to touch both die. */
function collide(): void {
  findDeaths(0);
  for (let index = 0; index < rammingCount; index++) {
    const friend = pairFriend[rammingPairs[index]];
    const rival = pairRival[rammingPairs[index]];
    if (ASC_FEATURE_SIMD) {
      const moment = loadVector(collidesAt, pairCell[rammingPairs[index]]);
      const happens = i32x4.lt_s(moment, i32x4.min_s(loadVector(diesAt, friend), loadVector(diesAt, rival)));
      wreckLanes(friend, happens);
      wreckLanes(rival, happens);
      continue;
    }
    if (collidesAt[pairCell[rammingPairs[index]]] >= min(diesAt[friend], diesAt[rival])) continue;
    healthLeft[friend] = healthLeft[rival] = 0;
    diesAt[friend] = diesAt[rival] = 0;
  }
}

function wreckLanes(unit: i32, happens: v128): void {
  storeVector(healthLeft, unit, v128.andnot(loadVector(healthLeft, unit), happens));
  storeVector(diesAt, unit, v128.andnot(loadVector(diesAt, unit), happens));
}

/** Each survivor shares a volley among all the enemies that end the turn in its range. */
function exchangeNextVolleys(): void {
  if (ASC_FEATURE_SIMD) {
    const one = f32x4.splat(1);
    for (let index = 0; index < unitCount; index++) {
      storeVector(survives, units[index], f32x4.gt(loadVector(healthLeft, units[index]), f32x4.splat(0)));
      storeVector(share, units[index], f32x4.splat(0));
    }
    for (let pair = 0; pair < pairCount; pair++) {
      const friend = pairFriend[pair];
      const rival = pairRival[pair];
      const bothSurvive = v128.and(loadVector(survives, friend), loadVector(survives, rival));
      const isNear = v128.and(loadVector(endsInRange, pairCell[pair]), bothSurvive);
      storeVector(pairMoment, pair * LANES, isNear);
      storeVector(share, friend, f32x4.add(loadVector(share, friend), v128.and(isNear, one)));
      storeVector(share, rival, f32x4.add(loadVector(share, rival), v128.and(isNear, one)));
    }
    for (let index = 0; index < unitCount; index++) {
      storeVector(
        share,
        units[index],
        f32x4.div(loadVector(powerNext, units[index]), loadVector(share, units[index])),
      );
    }
    for (let pair = 0; pair < pairCount; pair++) {
      const isNear = loadVector(pairMoment, pair * LANES);
      inline.always(hurt(pairRival[pair], v128.and(isNear, loadVector(share, pairFriend[pair]))));
      inline.always(hurt(pairFriend[pair], v128.and(isNear, loadVector(share, pairRival[pair]))));
    }
    return;
  }
  let nearCount = 0;
  for (let index = 0; index < unitCount; index++) share[units[index]] = 0;
  for (let pair = 0; pair < pairCount; pair++) {
    const friend = pairFriend[pair];
    const rival = pairRival[pair];
    if (endsInRange[pairCell[pair]] === 0 || healthLeft[friend] <= 0 || healthLeft[rival] <= 0) continue;
    nearPairs[nearCount++] = pair;
    share[friend] += 1;
    share[rival] += 1;
  }
  for (let index = 0; index < unitCount; index++)
    share[units[index]] = powerNext[units[index]] / share[units[index]];
  for (let index = 0; index < nearCount; index++) {
    const pair = nearPairs[index];
    healthLeft[pairRival[pair]] -= share[pairFriend[pair]];
    healthLeft[pairFriend[pair]] -= share[pairRival[pair]];
  }
}

/** A ship fires as hard with one point of health as with all, so a share of its worth goes only when it dies. */
function countLosses(batch: i32): void {
  const killWorth = <f32>skirmish.killShare;
  const pointWorth = <f32>((1 - skirmish.killShare) / FULL_HEALTH);
  if (ASC_FEATURE_SIMD) {
    const zero = f32x4.splat(0);
    const perKill = f32x4.splat(killWorth);
    const perPoint = f32x4.splat(pointWorth);
    let gain = zero;
    for (let index = 0; index < unitCount; index++) {
      const unit = units[index];
      // The engine drops the fraction of a point of damage.
      const left = f32x4.ceil(loadVector(healthLeft, unit));
      const isDead = f32x4.le(left, zero);
      const damage = f32x4.sub(loadVector(health, unit), v128.andnot(left, isDead));
      const loss = f32x4.add(f32x4.mul(damage, perPoint), v128.and(isDead, perKill));
      gain = f32x4.add(gain, f32x4.mul(loss, loadVector(worth, unit)));
    }
    storeVector(replyGain, batch * LANES, f64x2.promote_low_f32x4(gain));
    storeVector(replyGain, batch * LANES + 2, f64x2.promote_low_f32x4(f32x4.shuffle(gain, gain, 2, 3, 2, 3)));
    return;
  }
  let gain: f32 = 0;
  for (let index = 0; index < unitCount; index++) {
    const unit = units[index];
    const left = ceil(healthLeft[unit]);
    gain +=
      (left > 0 ? (health[unit] - left) * pointWorth : health[unit] * pointWorth + killWorth) * worth[unit];
  }
  replyGain[batch] = gain;
}
