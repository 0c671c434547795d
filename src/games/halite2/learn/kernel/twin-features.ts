import { CANDIDATES, NEAR_GROUPS, SIZE_GROUPS } from "./layout.js";
import { twinBuffers } from "./twin-buffers.js";
import { findNearest, found, foundSquares } from "./twin-nearest.js";

const {
  groupStarts,
  memberRadius,
  memberX,
  memberY,
  rowFeatures,
  rowMembers,
  rowNearest,
}: typeof twinBuffers = twinBuffers;

const MISSING_DISTANCE = -99;

/** Writes the features and the nearest candidates of each ship in `rowMembers`. */
export function describeShips(rowCount: number, listLength: number): void {
  const listsWidth = (NEAR_GROUPS + 2 * SIZE_GROUPS) * listLength;
  for (let row = 0; row < rowCount; row++) {
    const start = row * (listsWidth + NEAR_GROUPS);
    for (let group = 0; group < NEAR_GROUPS; group++) {
      writeNearest(row, group, start + group * listLength, listLength);
    }
    for (let group = NEAR_GROUPS; group < NEAR_GROUPS + SIZE_GROUPS; group++) {
      writeLargest(rowMembers[row], group, start + group * listLength, listLength);
    }
    writeCounts(start + listsWidth);
  }
}

function writeNearest(row: number, group: number, start: number, listLength: number): void {
  const wanted = Math.max(listLength, CANDIDATES);
  const count = findNearest(rowMembers[row], groupStarts[group], groupStarts[group + 1], wanted);
  let distance = 0;
  for (let rank = 0; rank < listLength; rank++) {
    if (rank < count) distance = Math.sqrt(foundSquares[rank]);
    rowFeatures[start + rank] = distance;
  }
  for (let rank = 0; rank < CANDIDATES; rank++) {
    rowNearest[(row * NEAR_GROUPS + group) * CANDIDATES + rank] = rank < count ? found[rank] : -1;
  }
}

/** A group's radii, and three lists further on its distances. */
function writeLargest(ship: number, group: number, start: number, listLength: number): void {
  let radius = 0;
  for (let rank = 0; rank < listLength; rank++) {
    const planet = groupStarts[group] + rank;
    let distance = MISSING_DISTANCE;
    if (planet < groupStarts[group + 1]) {
      const offsetX = memberX[planet] - memberX[ship];
      const offsetY = memberY[planet] - memberY[ship];
      distance = Math.sqrt(offsetX * offsetX + offsetY * offsetY);
      radius = memberRadius[planet];
    }
    rowFeatures[start + rank] = radius;
    rowFeatures[start + SIZE_GROUPS * listLength + rank] = distance;
  }
}

/** Own ships, enemy ships, own planets, unowned planets, enemy planets. */
function writeCounts(start: number): void {
  rowFeatures[start] = sizeOf(3);
  rowFeatures[start + 1] = sizeOf(4);
  rowFeatures[start + 2] = sizeOf(1);
  rowFeatures[start + 3] = sizeOf(0);
  rowFeatures[start + 4] = sizeOf(2);
}

function sizeOf(group: number): number {
  return groupStarts[group + 1] - groupStarts[group];
}
