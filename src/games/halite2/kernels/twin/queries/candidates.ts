import { MAX_BODIES } from "../../limits.js";
import { clampedIndex } from "../point-grid.js";

/** What a search has gathered, in any order. */
export const candidateDistance: Float64Array = new Float64Array(MAX_BODIES);
export const candidateSlot: Int32Array = new Int32Array(MAX_BODIES);
/** The same, nearest first. */
export const rankedDistance: Float64Array = new Float64Array(MAX_BODIES);
export const rankedSlot: Int32Array = new Int32Array(MAX_BODIES);

const bucketOf: Int32Array = new Int32Array(MAX_BODIES);
const bucketEnd: Int32Array = new Int32Array(MAX_BODIES);

/** Up to this many, dealing into buckets costs more than it saves. */
const FEW = 24;

/** Ranks at least the `wanted` nearest of `count` candidates. Ties go to the lower key. */
export function rankCandidates(count: number, wanted: number, keys: Float64Array): void {
  if (count <= FEW) insertNearest(count, wanted, keys);
  else sortByBuckets(count, wanted, keys);
}

function insertNearest(count: number, wanted: number, keys: Float64Array): void {
  for (let candidate = 0; candidate < count; candidate++) {
    sink(candidateDistance[candidate], candidateSlot[candidate], Math.min(candidate, wanted), 1, keys);
  }
}

/** Dealing by distance leaves the list almost sorted, in linear time. Shell's sort does the rest. */
function sortByBuckets(count: number, wanted: number, keys: Float64Array): void {
  countBuckets(count);
  let total = 0;
  let needed = 0;
  let fullest = 0;
  for (let bucket = 0; bucket < count; bucket++) {
    const size = bucketEnd[bucket];
    if (total < wanted) {
      needed = total + size;
      fullest = Math.max(fullest, size);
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
  for (; gap > 0; gap = (gap / 3) | 0) {
    for (let rank = gap; rank < needed; rank++) sink(rankedDistance[rank], rankedSlot[rank], rank, gap, keys);
  }
}

function countBuckets(count: number): void {
  let nearest = candidateDistance[0];
  let farthest = nearest;
  for (let candidate = 1; candidate < count; candidate++) {
    const distance = candidateDistance[candidate];
    if (distance < nearest) nearest = distance;
    if (distance > farthest) farthest = distance;
  }
  const bucketsPerUnit = count / (farthest - nearest);
  bucketEnd.fill(0, 0, count);
  for (let candidate = 0; candidate < count; candidate++) {
    const bucket = clampedIndex((candidateDistance[candidate] - nearest) * bucketsPerUnit, count);
    bucketOf[candidate] = bucket;
    bucketEnd[bucket]++;
  }
}

/** One step of an insertion sort: puts a candidate at `start`, or as far before it as it belongs. */
function sink(distance: number, slot: number, start: number, gap: number, keys: Float64Array): void {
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
