import { MAX_BODIES } from "../../limits.js";
import { CORNERS } from "./corners.js";
import { NONE } from "./obstacles.js";

export const MAX_NODES = 4096;

/** The places that one route search has reached. Each but the start is a corner, passed in one direction. */
export const nodeX: Float64Array = new Float64Array(MAX_NODES);
export const nodeY: Float64Array = new Float64Array(MAX_NODES);
export const nodeParent: Int32Array = new Int32Array(MAX_NODES);
export const nodeTravelled: Float64Array = new Float64Array(MAX_NODES);
/** The straight distance to the goal. */
export const nodeRemaining: Float64Array = new Float64Array(MAX_NODES);
export const nodeKey: Int32Array = new Int32Array(MAX_NODES);

/** Never cleared: an entry counts only if the node that it names has that key. */
const nodeWithKey: Int32Array = new Int32Array(2 * CORNERS * MAX_BODIES);
const openNodes: Int32Array = new Int32Array(MAX_NODES);
let nodeCount = 0;
let openCount = 0;

export function keyOf(wall: number, corner: number, isRising: boolean): number {
  return 2 * (wall * CORNERS + corner) + Number(isRising);
}

export function wallOfKey(key: number): number {
  return (key / (2 * CORNERS)) | 0;
}

export function isRisingKey(key: number): boolean {
  return (key & 1) === 1;
}

export function clearNodes(): void {
  nodeCount = 0;
  openCount = 0;
}

export function findNode(key: number): number {
  const node = nodeWithKey[key];
  return node < nodeCount && nodeKey[node] === key ? node : NONE;
}

/** A new open node, or `NONE` if there is no room. */
export function openNode(key: number, x: number, y: number, remaining: number): number {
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
export function closeBestNode(): number {
  if (openCount === 0) return NONE;
  let best = 0;
  let bestLength = Number.POSITIVE_INFINITY;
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
