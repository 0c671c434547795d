// Which of one fleet's moves would hit something.
import { fillBytes, reserve } from "../../shared/memory";
import {
  bodyVelocityX,
  bodyVelocityY,
  bodyX,
  bodyY,
  planetRadius,
  planetX,
  planetY,
  resultEnds,
  resultPartner,
  results,
} from "../buffers";
import { MAX_BODIES, SHIP_RADIUS } from "../limits";
import { listed } from "../point-grid";
import {
  closestTime,
  distanceAt,
  findApproaches,
  indexMotions,
  middles,
  SLACK,
  speeds,
  topSpeed,
} from "./approach";

/** By body. After the ships come the places that the moving ones start from. */
const shipOfBody: StaticArray<i32> = reserve<i32>(MAX_BODIES);
const isAground: StaticArray<bool> = reserve<bool>(MAX_BODIES);
const isReported: StaticArray<bool> = reserve<bool>(MAX_BODIES);
let reportCount = 0;

/**
 * Lists in `resultEnds` the moving ships that come within `margin` of an edge, a planet, another's path or
 * another's start, and returns how many. The buffers need room for one more body for each moving ship.
 */
export function findUnsafe(shipCount: i32, planetCount: i32, width: f64, height: f64, margin: f64): i32 {
  const bodyCount = addStarts(shipCount);
  indexMotions(bodyCount);
  fillBytes(isAground, bodyCount, 0);
  fillBytes(isReported, bodyCount, 0);
  reportCount = 0;
  for (let planet = 0; planet < planetCount; planet++) markAground(planet, margin);
  for (let ship = 0; ship < shipCount; ship++) {
    const x = bodyX[ship] + bodyVelocityX[ship];
    const y = bodyY[ship] + bodyVelocityY[ship];
    if (isAground[ship] || x < margin || y < margin || width - x < margin || height - y < margin)
      report(ship);
  }
  const contact = 2 * SHIP_RADIUS + margin;
  for (
    let count = findApproaches(contact, shipCount);
    count > 0;
    count = findApproaches(contact, shipCount)
  ) {
    for (let pair = 0; pair < count; pair++) {
      if (shipOfBody[resultPartner[pair]] === results[pair]) continue;
      report(results[pair]);
      report(resultPartner[pair]);
    }
  }
  return reportCount;
}

/** A move that is taken back leaves its ship where it is, so those places have to be kept clear too. */
function addStarts(shipCount: i32): i32 {
  let count = shipCount;
  for (let ship = 0; ship < shipCount; ship++) {
    shipOfBody[ship] = ship;
    if (bodyVelocityX[ship] === 0 && bodyVelocityY[ship] === 0) continue;
    shipOfBody[count] = ship;
    bodyX[count] = bodyX[ship];
    bodyY[count] = bodyY[ship];
    bodyVelocityX[count] = 0;
    bodyVelocityY[count++] = 0;
  }
  return count;
}

function markAground(planet: i32, margin: f64): void {
  const clearance = planetRadius[planet] + SHIP_RADIUS + margin;
  const reach = clearance + topSpeed / 2 + SLACK;
  const listedCount = middles.listAround(planetX[planet], planetY[planet], reach, reach);
  for (let place = 0; place < listedCount; place++) {
    const body = middles.pointAt[listed[place]];
    const offsetX = planetX[planet] - bodyX[body];
    const offsetY = planetY[planet] - bodyY[body];
    const time = closestTime(offsetX, offsetY, bodyVelocityX[body], bodyVelocityY[body]);
    if (distanceAt(offsetX, offsetY, bodyVelocityX[body], bodyVelocityY[body], time) <= clearance)
      isAground[body] = true;
  }
}

function report(body: i32): void {
  if (speeds[body] === 0 || isReported[body]) return;
  isReported[body] = true;
  resultEnds[reportCount++] = body;
}
