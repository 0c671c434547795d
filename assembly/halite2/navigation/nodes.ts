import { reserve } from "../../shared/memory";
import { MAX_BODIES } from "../limits";
import { CORNERS } from "./corners";
import { NONE } from "./obstacles";

export const MAX_NODES = 4096;

/** The places that one route search has reached. Each but the start is a corner, passed in one direction. */
export const nodeX: StaticArray<f64> = reserve<f64>(MAX_NODES);
export const nodeY: StaticArray<f64> = reserve<f64>(MAX_NODES);
export const nodeParent: StaticArray<i32> = reserve<i32>(MAX_NODES);
export const nodeTravelled: StaticArray<f64> = reserve<f64>(MAX_NODES);
/** The straight distance to the goal. */
export const nodeRemaining: StaticArray<f64> = reserve<f64>(MAX_NODES);
export const nodeKey: StaticArray<i32> = reserve<i32>(MAX_NODES);

/** Never cleared: an entry counts only if the node that it names has that key. */
const nodeWithKey: StaticArray<i32> = reserve<i32>(2 * CORNERS * MAX_BODIES);
const openNodes: StaticArray<i32> = reserve<i32>(MAX_NODES);
let nodeCount = 0;
let openCount = 0;

export function keyOf(wall: i32, corner: i32, isRising: bool): i32 {
  return 2 * (wall * CORNERS + corner) + i32(isRising);
}

export function wallOfKey(key: i32): i32 {
  return key / (2 * CORNERS);
}

export function isRisingKey(key: i32): bool {
  return (key & 1) === 1;
}

export function clearNodes(): void {
  nodeCount = 0;
  openCount = 0;
}

export function findNode(key: i32): i32 {
  const node = nodeWithKey[key];
  return node < nodeCount && nodeKey[node] === key ? node : NONE;
}

/** A new open node, or `NONE` if there is no room. */
export function openNode(key: i32, x: f64, y: f64, remaining: f64): i32 {
  if (nodeCount === MAX_NODES) return NONE;
  const node = nodeCount++;
  if (key !== NONE) nodeWithKey[key] = node;
  nodeKey[node] = key;
  nodeX[node] = x;
  nodeY[node] = y;
  nodeRemaining[node] = remaining;
  openNodes[openCount++] = node;
  return node;
}

/** Closes the open node that promises the shortest route. Few are open at a time, so a scan beats a heap. */
export function closeBestNode(): i32 {
  if (openCount === 0) return NONE;
  let best = 0;
  let bestLength = f64.POSITIVE_INFINITY;
  for (let place = 0; place < openCount; place++) {
    const length = nodeTravelled[openNodes[place]] + nodeRemaining[openNodes[place]];
    if (length >= bestLength) continue;
    best = place;
    bestLength = length;
  }
  const node = openNodes[best];
  openNodes[best] = openNodes[--openCount];
  return node;
}
