import {
  CANDIDATES,
  groupStarts,
  memberRadius,
  memberX,
  memberY,
  NEAR_GROUPS,
  rowFeatures,
  rowMembers,
  rowNearest,
  SIZE_GROUPS,
} from "./buffers";
import { findNearest, found, foundSquares } from "./nearest";

const MISSING_DISTANCE: f64 = -99;

/** Writes the features and the nearest candidates of each ship in `rowMembers`. */
export function describeShips(rowCount: i32, listLength: i32): void {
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

function writeNearest(row: i32, group: i32, start: i32, listLength: i32): void {
  const wanted = max(listLength, CANDIDATES);
  const count = findNearest(rowMembers[row], groupStarts[group], groupStarts[group + 1], wanted);
  let distance: f64 = 0;
  for (let rank = 0; rank < listLength; rank++) {
    if (rank < count) distance = Math.sqrt(foundSquares[rank]);
    rowFeatures[start + rank] = f32(distance);
  }
  for (let rank = 0; rank < CANDIDATES; rank++) {
    rowNearest[(row * NEAR_GROUPS + group) * CANDIDATES + rank] = rank < count ? found[rank] : -1;
  }
}

/** A group's radii, and three lists further on its distances. */
function writeLargest(ship: i32, group: i32, start: i32, listLength: i32): void {
  let radius: f64 = 0;
  for (let rank = 0; rank < listLength; rank++) {
    const planet = groupStarts[group] + rank;
    let distance = MISSING_DISTANCE;
    if (planet < groupStarts[group + 1]) {
      const offsetX = memberX[planet] - memberX[ship];
      const offsetY = memberY[planet] - memberY[ship];
      distance = Math.sqrt(offsetX * offsetX + offsetY * offsetY);
      radius = memberRadius[planet];
    }
    rowFeatures[start + rank] = f32(radius);
    rowFeatures[start + SIZE_GROUPS * listLength + rank] = f32(distance);
  }
}

/** Own ships, enemy ships, own planets, unowned planets, enemy planets. */
function writeCounts(start: i32): void {
  rowFeatures[start] = sizeOf(3);
  rowFeatures[start + 1] = sizeOf(4);
  rowFeatures[start + 2] = sizeOf(1);
  rowFeatures[start + 3] = sizeOf(0);
  rowFeatures[start + 4] = sizeOf(2);
}

function sizeOf(group: i32): f32 {
  return f32(groupStarts[group + 1] - groupStarts[group]);
}
