// For each of a player's undocked ships, the nearest ship of each group, and how many of each are in range.
import { loadVector, reserve } from "../../shared/memory";
import { MAX_SHIPS } from "../limits";
import {
  SHIP_COUNT,
  SHIP_OWNER,
  SHIP_SIZE,
  SHIP_STATUS,
  SHIP_X,
  SHIP_Y,
  shipAt,
  UNDOCKED,
} from "../simulation/state";

/** Docked enemies, undocked enemies, docked friends and undocked friends. */
export const GROUPS = 4;
const LOOSE_FRIENDS = 3;
/** The ship's own record, then the nearest's for each group or -1, then the counts. A ship leaves itself out. */
export const NEIGHBOURS_SIZE: i32 = 1 + 2 * GROUPS;
export const neighbours: StaticArray<i32> = reserve<i32>(MAX_SHIPS * NEIGHBOURS_SIZE);
export const groupSizes: StaticArray<i32> = reserve<i32>(GROUPS);

const LANES = 4;
const GROUP_ROOM: i32 = MAX_SHIPS + LANES;
const FAR: f32 = 1e9;
const xs: StaticArray<f32> = reserve<f32>(GROUPS * GROUP_ROOM);
const ys: StaticArray<f32> = reserve<f32>(GROUPS * GROUP_ROOM);
const records: StaticArray<i32> = reserve<i32>(GROUPS * GROUP_ROOM);

/** Returns how many ships it has listed. */
export function findNeighbours(state: StaticArray<f64>, me: i32, mostShips: i32, range: f32): i32 {
  sortIntoGroups(state, me);
  const count = min(groupSizes[LOOSE_FRIENDS], mostShips);
  for (let ship = 0; ship < count; ship++) {
    const own = LOOSE_FRIENDS * GROUP_ROOM + ship;
    const out = ship * NEIGHBOURS_SIZE;
    neighbours[out] = records[own];
    for (let group = 0; group < GROUPS; group++)
      search(group, xs[own], ys[own], range * range, out + 1 + group);
  }
  return count;
}

function sortIntoGroups(state: StaticArray<f64>, me: i32): void {
  const first = shipAt(state, 0);
  const end = shipAt(state, i32(state[SHIP_COUNT]));
  for (let group = 0; group < GROUPS; group++) groupSizes[group] = 0;
  for (let at = first; at < end; at += SHIP_SIZE) {
    const group =
      2 * i32(i32(state[at + SHIP_OWNER]) === me) + i32(i32(state[at + SHIP_STATUS]) === UNDOCKED);
    const place = group * GROUP_ROOM + groupSizes[group];
    groupSizes[group] += 1;
    xs[place] = f32(state[at + SHIP_X]);
    ys[place] = f32(state[at + SHIP_Y]);
    records[place] = at - first;
  }
  for (let group = 0; group < GROUPS; group++) {
    for (let lane = 0; lane < LANES; lane++) xs[group * GROUP_ROOM + groupSizes[group] + lane] = FAR;
  }
}

function search(group: i32, x: f32, y: f32, rangeSquared: f32, out: i32): void {
  let place = group * GROUP_ROOM;
  const end = place + groupSizes[group];
  let least = FAR;
  let nearest = -1;
  let inRange = 0;
  if (ASC_FEATURE_SIMD) {
    let leasts = f32x4.splat(FAR);
    let starts = i32x4.splat(0);
    let counts = i32x4.splat(0);
    for (; place < end; place += LANES) {
      const across = f32x4.sub(loadVector(xs, place), f32x4.splat(x));
      const down = f32x4.sub(loadVector(ys, place), f32x4.splat(y));
      const raw = f32x4.add(f32x4.mul(across, across), f32x4.mul(down, down));
      const squared = v128.bitselect(f32x4.splat(FAR), raw, f32x4.eq(raw, f32x4.splat(0)));
      counts = i32x4.sub(counts, f32x4.lt(squared, f32x4.splat(rangeSquared)));
      starts = v128.bitselect(i32x4.splat(place), starts, f32x4.lt(squared, leasts));
      leasts = f32x4.pmin(leasts, squared);
    }
    let all = f32x4.pmin(leasts, v128.shuffle<f32>(leasts, leasts, 2, 3, 0, 1));
    all = f32x4.pmin(all, v128.shuffle<f32>(all, all, 1, 0, 3, 2));
    // Of equally near ships the first wins, as in the loop below. The other lanes become the highest number.
    let places = v128.or(i32x4.add(starts, i32x4(0, 1, 2, 3)), f32x4.ne(leasts, all));
    places = i32x4.min_u(places, v128.shuffle<i32>(places, places, 2, 3, 0, 1));
    places = i32x4.min_u(places, v128.shuffle<i32>(places, places, 1, 0, 3, 2));
    if (f32x4.extract_lane(all, 0) < FAR) nearest = i32x4.extract_lane(places, 0);
    counts = i32x4.add(counts, v128.shuffle<i32>(counts, counts, 2, 3, 0, 1));
    inRange = i32x4.extract_lane(counts, 0) + i32x4.extract_lane(counts, 1);
  }
  for (; place < end; place++) {
    const across = xs[place] - x;
    const down = ys[place] - y;
    const squared = across * across + down * down;
    if (squared === 0) continue;
    inRange += i32(squared < rangeSquared);
    if (squared < least) {
      least = squared;
      nearest = place;
    }
  }
  neighbours[out] = nearest < 0 ? -1 : records[nearest];
  neighbours[out + GROUPS] = inRange;
}
