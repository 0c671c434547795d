import { fillBytes, loadVector, reserve, storeVector } from "../../shared/memory";
import { MAX_BODIES } from "../limits";
import { clampedIndex } from "../point-grid";

/** What a search has gathered, in any order. */
export const candidateDistance: StaticArray<f64> = reserve<f64>(MAX_BODIES);
export const candidateSlot: StaticArray<i32> = reserve<i32>(MAX_BODIES);
/** The same, nearest first. */
export const rankedDistance: StaticArray<f64> = reserve<f64>(MAX_BODIES);
export const rankedSlot: StaticArray<i32> = reserve<i32>(MAX_BODIES);

const bucketOf: StaticArray<i32> = reserve<i32>(MAX_BODIES);
const bucketEnd: StaticArray<i32> = reserve<i32>(MAX_BODIES);

/** Up to this many, dealing into buckets costs more than it saves. */
const FEW: i32 = ASC_FEATURE_SIMD ? 64 : 24;
const roughKeys: StaticArray<i32> = reserve<i32>(FEW);
const roughRanks: StaticArray<i32> = reserve<i32>(FEW);

/** Ranks at least the `wanted` nearest of `count` candidates. Ties go to the lower key. */
export function rankCandidates(count: i32, wanted: i32, keys: StaticArray<f64>): void {
  if (count > FEW) sortByBuckets(count, wanted, keys);
  else if (wanted === 1) rankNearest(count, keys);
  else if (ASC_FEATURE_SIMD) sortByCounting(count, keys);
  else {
    for (let candidate = 0; candidate < count; candidate++) {
      sink(candidateDistance[candidate], candidateSlot[candidate], min(candidate, wanted), 1, keys);
    }
  }
}

function rankNearest(count: i32, keys: StaticArray<f64>): void {
  let best = 0;
  for (let candidate = 1; candidate < count; candidate++) {
    const gap = candidateDistance[candidate] - candidateDistance[best];
    best +=
      (candidate - best) *
      i32(gap === 0 ? keys[candidateSlot[candidate]] < keys[candidateSlot[best]] : gap < 0);
  }
  rankedSlot[0] = candidateSlot[best];
}

/**
 * A candidate's rank is the number of nearer ones, which vectors count without a branch. They compare
 * rough distances, made distinct by the candidate's number, so the rare near-tie is put right afterwards.
 */
function sortByCounting(count: i32, keys: StaticArray<f64>): void {
  for (let candidate = 0; candidate < count; candidate++) {
    roughKeys[candidate] = (reinterpret<i32>(f32(candidateDistance[candidate])) & -FEW) | candidate;
  }
  for (let first = 0; first < count; first += 8) countNearer(first, count);
  for (let candidate = 0; candidate < count; candidate++) {
    rankedDistance[roughRanks[candidate]] = candidateDistance[candidate];
    rankedSlot[roughRanks[candidate]] = candidateSlot[candidate];
  }
  for (let rank = 1; rank < count; rank++) {
    if (rankedDistance[rank] <= rankedDistance[rank - 1])
      sink(rankedDistance[rank], rankedSlot[rank], rank, 1, keys);
  }
}

/** For the eight candidates from `first` on. A true lane is -1, so subtracting counts it. */
function countNearer(first: i32, count: i32): void {
  const lowKeys = loadVector(roughKeys, first);
  const highKeys = loadVector(roughKeys, first + 4);
  let lowRanks = i32x4.splat(0);
  let highRanks = i32x4.splat(0);
  for (let other = 0; other < count; other++) {
    const key = i32x4.splat(roughKeys[other]);
    lowRanks = i32x4.sub(lowRanks, i32x4.lt_s(key, lowKeys));
    highRanks = i32x4.sub(highRanks, i32x4.lt_s(key, highKeys));
  }
  storeVector(roughRanks, first, lowRanks);
  storeVector(roughRanks, first + 4, highRanks);
}

/** Dealing by distance leaves the list almost sorted, in linear time. Shell's sort does the rest. */
function sortByBuckets(count: i32, wanted: i32, keys: StaticArray<f64>): void {
  countBuckets(count);
  let total = 0;
  let needed = 0;
  let fullest = 0;
  for (let bucket = 0; bucket < count; bucket++) {
    const size = bucketEnd[bucket];
    if (total < wanted) {
      needed = total + size;
      fullest = max(fullest, size);
    }
    bucketEnd[bucket] = total;
    total += size;
  }
  for (let candidate = 0; candidate < count; candidate++) {
    const rank = bucketEnd[bucketOf[candidate]]++;
    rankedDistance[rank] = candidateDistance[candidate];
    rankedSlot[rank] = candidateSlot[candidate];
  }
  let gap = 1;
  while (gap * FEW < fullest) gap = 3 * gap + 1;
  for (; gap > 0; gap = gap / 3) {
    for (let rank = gap; rank < needed; rank++)
      inline.always(sink(rankedDistance[rank], rankedSlot[rank], rank, gap, keys));
  }
}

function countBuckets(count: i32): void {
  let nearest = candidateDistance[0];
  let farthest = nearest;
  for (let candidate = 1; candidate < count; candidate++) {
    const distance = candidateDistance[candidate];
    if (distance < nearest) nearest = distance;
    if (distance > farthest) farthest = distance;
  }
  const bucketsPerUnit = count / (farthest - nearest);
  fillBytes(bucketEnd, count, 0);
  for (let candidate = 0; candidate < count; candidate++) {
    const bucket = clampedIndex((candidateDistance[candidate] - nearest) * bucketsPerUnit, count);
    bucketOf[candidate] = bucket;
    bucketEnd[bucket]++;
  }
}

/** One step of an insertion sort: puts a candidate at `start`, or as far before it as it belongs. */
function sink(distance: f64, slot: i32, start: i32, gap: i32, keys: StaticArray<f64>): void {
  let rank = start;
  for (; rank >= gap; rank -= gap) {
    const ahead = rankedDistance[rank - gap];
    if (ahead < distance || (ahead === distance && keys[rankedSlot[rank - gap]] < keys[slot])) break;
    rankedDistance[rank] = ahead;
    rankedSlot[rank] = rankedSlot[rank - gap];
  }
  rankedDistance[rank] = distance;
  rankedSlot[rank] = slot;
}
