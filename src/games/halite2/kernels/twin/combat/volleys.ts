// Plays out a plan under each reply: this turn's volleys and collisions, and then the volleys that open
// the next turn, which no order can change.
import { FIRES_NEXT, FIRES_NOW, MAX_REPLIES, MAX_SIDE } from "../../limits.js";
import { replyGain, unitHealth, unitTraits, unitWorth } from "../buffers.js";
import { lowestBit } from "./bits.js";
import { collidesAt, endsInRange, inRangeAt, metRivals, NEVER, rammedRivals, rowOf } from "./contacts.js";
import { skirmish } from "./skirmish.js";

const { fround } = Math;

const VOLLEY = 64;
const FULL_HEALTH = 255;
const MOST_HITS = 4;
/** Each round re-aims the volleys that would have hit a wreck. More rounds hardly ever change anything. */
const MOST_ROUNDS = 3;
const MAX_PAIRS: number = MAX_SIDE * MAX_SIDE;
const MAX_UNITS: number = 2 * MAX_SIDE;

// The units and pairs that meet under the present reply.
const units: Int32Array = new Int32Array(MAX_UNITS);
const pairFriend: Int32Array = new Int32Array(MAX_PAIRS);
const pairRival: Int32Array = new Int32Array(MAX_PAIRS);
const pairCell: Int32Array = new Int32Array(MAX_PAIRS);
const rammingPairs: Int32Array = new Int32Array(MAX_PAIRS);
const counts = { units: 0, pairs: 0, rammings: 0 };

const health: Float32Array = new Float32Array(MAX_UNITS);
const worth: Float32Array = new Float32Array(MAX_UNITS);
const powerNow: Float32Array = new Float32Array(MAX_UNITS);
const powerNext: Float32Array = new Float32Array(MAX_UNITS);
const healthLeft: Float32Array = new Float32Array(MAX_UNITS);
const share: Float32Array = new Float32Array(MAX_UNITS);
const firesAt: Int32Array = new Int32Array(MAX_UNITS);
const diesAt: Int32Array = new Int32Array(MAX_UNITS);
const firedAt: Int32Array = new Int32Array(MAX_UNITS);
const nearPairs: Int32Array = new Int32Array(MAX_PAIRS);
const firstHits: Int32Array = new Int32Array(MOST_HITS);

export function musterUnits(): void {
  for (let friend = 0; friend < skirmish.friendCount; friend++) muster(friend, -1);
  for (let rival = 0; rival < skirmish.rivalCount; rival++) muster(MAX_SIDE + rival, 1);
}

function muster(unit: number, sign: number): void {
  health[unit] = unitHealth[unit];
  worth[unit] = sign * unitWorth[unit];
  powerNow[unit] = unitTraits[unit] & FIRES_NOW ? VOLLEY : 0;
  powerNext[unit] = unitTraits[unit] & FIRES_NEXT ? VOLLEY : 0;
}

/** Fills `replyGain` with what the rivals lose less what the friends lose. */
export function playReplies(): void {
  for (let reply = 0; reply < skirmish.replyCount; reply++) {
    listPairs(reply);
    replyGain[reply] = 0;
    if (counts.pairs === 0) continue;
    exchangeVolleys();
    for (let round = 1; round < MOST_ROUNDS && findDeaths(-VOLLEY); round++) exchangeVolleys();
    if (counts.rammings > 0) collide();
    exchangeNextVolleys();
    replyGain[reply] = countLosses();
  }
}

function listPairs(reply: number): void {
  let unitCount = 0;
  let pairCount = 0;
  let allMet = 0;
  counts.rammings = 0;
  for (let friend = 0; friend < skirmish.friendCount; friend++) {
    const line = rowOf[friend] * MAX_REPLIES + reply;
    if (metRivals[line] === 0) continue;
    units[unitCount++] = friend;
    allMet |= metRivals[line];
    for (let met = metRivals[line]; met !== 0; met &= met - 1) {
      const rival = lowestBit(met);
      if ((rammedRivals[line] >> rival) & 1) rammingPairs[counts.rammings++] = pairCount;
      pairFriend[pairCount] = friend;
      pairRival[pairCount] = MAX_SIDE + rival;
      pairCell[pairCount++] = line * MAX_SIDE + rival;
    }
  }
  for (; allMet !== 0; allMet &= allMet - 1) units[unitCount++] = MAX_SIDE + lowestBit(allMet);
  counts.units = unitCount;
  counts.pairs = pairCount;
  for (let index = 0; index < unitCount; index++) diesAt[units[index]] = NEVER;
}

/** Each ship fires once, at the first living enemy that comes in range. */
function exchangeVolleys(): void {
  for (let index = 0; index < counts.units; index++) {
    firesAt[units[index]] = NEVER;
    healthLeft[units[index]] = health[units[index]];
  }
  for (let pair = 0; pair < counts.pairs; pair++) {
    const friend = pairFriend[pair];
    const rival = pairRival[pair];
    const moment = inRangeAt[pairCell[pair]];
    if (moment > diesAt[friend] || moment > diesAt[rival]) continue;
    aim(friend, rival, moment);
    aim(rival, friend, moment);
  }
  for (let index = 0; index < counts.units; index++) {
    const unit = units[index];
    if (firesAt[unit] !== NEVER) healthLeft[firedAt[unit]] -= powerNow[unit];
  }
}

function aim(shooter: number, target: number, moment: number): void {
  if (moment >= firesAt[shooter]) return;
  firesAt[shooter] = moment;
  firedAt[shooter] = target;
}

/** For the units left with this much health or less, sets `diesAt` to the moment of the volley that kills. */
function findDeaths(mostHealth: number): boolean {
  let isFound = false;
  for (let index = 0; index < counts.units; index++) {
    if (healthLeft[units[index]] > mostHealth) continue;
    findDeath(units[index]);
    isFound = true;
  }
  return isFound;
}

function findDeath(unit: number): void {
  const last = Math.min(Math.ceil(health[unit] / VOLLEY), MOST_HITS) - 1;
  for (let place = 0; place <= last; place++) firstHits[place] = NEVER;
  for (let index = 0; index < counts.units; index++) {
    const shooter = units[index];
    if (firedAt[shooter] !== unit || powerNow[shooter] === 0) continue;
    const hit = firesAt[shooter];
    for (let place = last; place > 0; place--)
      firstHits[place] = Math.min(firstHits[place], Math.max(firstHits[place - 1], hit));
    firstHits[0] = Math.min(firstHits[0], hit);
  }
  diesAt[unit] = Math.min(diesAt[unit], firstHits[last]);
}

/** Two ships that live to touch both die. */
function collide(): void {
  findDeaths(0);
  for (let index = 0; index < counts.rammings; index++) {
    const friend = pairFriend[rammingPairs[index]];
    const rival = pairRival[rammingPairs[index]];
    if (collidesAt[pairCell[rammingPairs[index]]] >= Math.min(diesAt[friend], diesAt[rival])) continue;
    wreck(friend);
    wreck(rival);
  }
}

function wreck(unit: number): void {
  healthLeft[unit] = 0;
  diesAt[unit] = 0;
}

/** Each survivor shares a volley among all the enemies that end the turn in its range. */
function exchangeNextVolleys(): void {
  let nearCount = 0;
  for (let index = 0; index < counts.units; index++) share[units[index]] = 0;
  for (let pair = 0; pair < counts.pairs; pair++) {
    const friend = pairFriend[pair];
    const rival = pairRival[pair];
    if (endsInRange[pairCell[pair]] === 0 || healthLeft[friend] <= 0 || healthLeft[rival] <= 0) continue;
    nearPairs[nearCount++] = pair;
    share[friend]++;
    share[rival]++;
  }
  for (let index = 0; index < counts.units; index++)
    share[units[index]] = powerNext[units[index]] / share[units[index]];
  for (let index = 0; index < nearCount; index++) {
    const pair = nearPairs[index];
    healthLeft[pairRival[pair]] -= share[pairFriend[pair]];
    healthLeft[pairFriend[pair]] -= share[pairRival[pair]];
  }
}

/** A ship fires as hard with one point of health as with all, so a share of its worth goes only when it dies. */
function countLosses(): number {
  const perKill = fround(skirmish.killShare);
  const perPoint = fround((1 - skirmish.killShare) / FULL_HEALTH);
  let gain = 0;
  for (let index = 0; index < counts.units; index++) {
    const unit = units[index];
    // The engine drops the fraction of a point of damage.
    const left = Math.ceil(healthLeft[unit]);
    const loss =
      left > 0 ? fround((health[unit] - left) * perPoint) : fround(fround(health[unit] * perPoint) + perKill);
    gain = fround(gain + fround(loss * worth[unit]));
  }
  return gain;
}
