// Joins walls that overlap, to tell the clusters that can only cause a small detour from those that can trap.
import { reserve } from "../../shared/memory";
import { MAX_BODIES } from "../limits";
import { listed, PointGrid } from "../point-grid";

/** All by slot. The bounds hold for a cluster's root. */
const parent: StaticArray<i32> = reserve<i32>(MAX_BODIES);
const left: StaticArray<f64> = reserve<f64>(MAX_BODIES);
const right: StaticArray<f64> = reserve<f64>(MAX_BODIES);
const top: StaticArray<f64> = reserve<f64>(MAX_BODIES);
const bottom: StaticArray<f64> = reserve<f64>(MAX_BODIES);

export function findClusters(discs: PointGrid, radii: StaticArray<f64>): void {
  for (let disc = 0; disc < discs.count; disc++) {
    parent[disc] = disc;
    left[disc] = discs.x[disc] - radii[disc];
    right[disc] = discs.x[disc] + radii[disc];
    top[disc] = discs.y[disc] - radii[disc];
    bottom[disc] = discs.y[disc] + radii[disc];
  }
  for (let disc = 0; disc < discs.count; disc++) {
    const x = discs.x[disc];
    const y = discs.y[disc];
    // The larger of two finds the smaller.
    const reach = 2 * radii[disc];
    const listedCount = discs.listAround(x, y, reach, reach);
    for (let place = 0; place < listedCount; place++) {
      const other = listed[place];
      const offsetX = discs.x[other] - x;
      const offsetY = discs.y[other] - y;
      const range = radii[disc] + radii[other];
      if (offsetX * offsetX + offsetY * offsetY < range * range) join(rootOf(disc), rootOf(other));
    }
  }
}

/** The longer side of the box round a disc's cluster. */
export function clusterSize(disc: i32): f64 {
  const root = rootOf(disc);
  return max(right[root] - left[root], bottom[root] - top[root]);
}

function rootOf(disc: i32): i32 {
  let root = disc;
  while (parent[root] !== root) {
    parent[root] = parent[parent[root]];
    root = parent[root];
  }
  return root;
}

function join(one: i32, other: i32): void {
  const root = min(one, other);
  parent[max(one, other)] = root;
  left[root] = min(left[one], left[other]);
  right[root] = max(right[one], right[other]);
  top[root] = min(top[one], top[other]);
  bottom[root] = max(bottom[one], bottom[other]);
}
