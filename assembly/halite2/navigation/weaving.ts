// Keeps crowds in the open from jamming. Each ship in one looks some turns ahead along a fan of courses, and takes
// that with the fewest and latest meetings. All lean to the same side, so lanes and roundabouts form.
import { loadVector, reserve, storeVector } from "../../shared/memory";
import { cosines, sines } from "../buffers";
import { DEGREES, MAX_SHIPS, MAX_THRUST } from "../limits";
import { aimX, aimY, headingX, headingY, pace } from "./aim";
import { crossings, crowding, forecastTraffic } from "./forecast";
import { distanceToGoal, fleet, fleetSize, goalOf } from "./goals";
import { findInStrip, neighbourAhead, neighbourAside, neighbours } from "./neighbours";
import { NONE } from "./obstacles";
import { hasOldRecord, MOVE_X, MOVE_Y, note, recall } from "./records";
import { LEADING, roleOf } from "./right-of-way";
import { lengthOf, ships, velocityX, velocityY } from "./scene";
import { isConfined } from "./walls";

/** Below this, a ship keeps its aim. */
const LEAST_CROWDING = 14.0;
/** In turns. */
const HORIZON = 2.25;
const STRIP_HALF_WIDTH = 8.0;
const PASSING_DISTANCE = 1.15;
/** Costs are in units of progress lost. A meeting dead on in `t` turns costs `MEETING / (t + URGENCY)`. */
const MEETING = 2.0;
const URGENCY = 0.5;
/** A graze costs this share less. */
const GRAZE_RELIEF = 0.55;
/** The slope of the course that a ship prefers. Streams that meet head on need little; ones that cross, a roundabout. */
const LEAST_LEAN = 0.03;
const LEAN_PER_CROSSING = 0.007;
const MAX_LEAN = 0.9;
/** In degrees. The fan is finer near the heading, where most choices fall. */
const FAN_STEP = 1.75;
const FAN_GROWTH = 0.55;
const COURSES = 16;
/** In the second round each ship answers the others' first choices. */
const ROUNDS = 2;
/** How far a ship is expected to repeat its last move, rather than make the one that it wants. */
const HABIT = 0.75;
/** An aim just past the course's end makes a hindered ship slow down sooner than swerve. */
const AIM_SCALE = 1.1;

/** Velocities, along a ship's heading and across it. */
const courseAhead: StaticArray<f32> = reserve<f32>(COURSES);
const courseAside: StaticArray<f32> = reserve<f32>(COURSES);
const courseCost: StaticArray<f32> = reserve<f32>(COURSES);
/** By slot in `ships`: the velocity that the others expect of it. */
const expectedX: StaticArray<f64> = reserve<f64>(MAX_SHIPS);
const expectedY: StaticArray<f64> = reserve<f64>(MAX_SHIPS);
const weavers: StaticArray<i32> = reserve<i32>(MAX_SHIPS);

export function weave(): void {
  if (!forecastTraffic()) return;
  let count = 0;
  for (let member = 0; member < fleetSize; member++) {
    const ship = fleet[member];
    if (crowding[ship] >= LEAST_CROWDING && pace[ship] === MAX_THRUST && !isConfined(ship))
      weavers[count++] = ship;
  }
  if (count === 0) return;
  spreadFan();
  for (let ship = 0; ship < ships.count; ship++) expect(ship);
  for (let round = 0; round < ROUNDS; round++) {
    for (let index = 0; index < count; index++) chooseCourse(weavers[index]);
  }
}

function spreadFan(): void {
  for (let course = 0; course < COURSES; course++) {
    const step = course - (COURSES / 2 - 1);
    const angle = (i32(step * (FAN_STEP + FAN_GROWTH * abs(step))) + DEGREES) % DEGREES;
    courseAhead[course] = f32(MAX_THRUST * cosines[angle]);
    courseAside[course] = f32(MAX_THRUST * sines[angle]);
  }
}

function expect(ship: i32): void {
  if (goalOf[ship] === NONE) {
    expectedX[ship] = velocityX[ship];
    expectedY[ship] = velocityY[ship];
  } else if (hasOldRecord(ship) && roleOf[ship] <= LEADING && distanceToGoal[ship] > MAX_THRUST) {
    expectedX[ship] = HABIT * recall(ship, MOVE_X) + (1 - HABIT) * headingX[ship] * pace[ship];
    expectedY[ship] = HABIT * recall(ship, MOVE_Y) + (1 - HABIT) * headingY[ship] * pace[ship];
  } else {
    const excess = max(lengthOf(aimX[ship], aimY[ship]) / MAX_THRUST, 1.0);
    expectedX[ship] = aimX[ship] / excess;
    expectedY[ship] = aimY[ship] / excess;
  }
}

function chooseCourse(ship: i32): void {
  const alongX = headingX[ship];
  const alongY = headingY[ship];
  const horizon = min(HORIZON, distanceToGoal[ship] / MAX_THRUST);
  const lean = min(LEAST_LEAN + LEAN_PER_CROSSING * crossings[ship], MAX_LEAN);
  for (let course = 0; course < COURSES; course++) {
    courseCost[course] = f32(MAX_THRUST - f64(courseAhead[course]) - lean * courseAside[course]);
  }
  const count = findInStrip(ship, alongX, alongY, 1, 2 * MAX_THRUST * horizon, STRIP_HALF_WIDTH);
  for (let index = 0; index < count; index++) {
    const other = neighbours[index];
    addMeeting(
      f32(neighbourAhead[index]),
      f32(neighbourAside[index]),
      f32(expectedX[other] * alongX + expectedY[other] * alongY),
      f32(expectedY[other] * alongX - expectedX[other] * alongY),
      f32(horizon),
    );
  }
  let best = 0;
  for (let course = 1; course < COURSES; course++) if (courseCost[course] < courseCost[best]) best = course;
  expectedX[ship] = courseAhead[best] * alongX - courseAside[best] * alongY;
  expectedY[ship] = courseAhead[best] * alongY + courseAside[best] * alongX;
  aimX[ship] = AIM_SCALE * expectedX[ship];
  aimY[ship] = AIM_SCALE * expectedY[ship];
  // Gives the ship a record, so that its move is remembered.
  note(ship, MOVE_X, 0);
}

/** Adds to each course the cost of passing too near one ship, whose place and velocity these are. */
function addMeeting(x: f32, y: f32, speedX: f32, speedY: f32, horizon: f32): void {
  const limit = f32(PASSING_DISTANCE * PASSING_DISTANCE);
  const relief = f32((MEETING * GRAZE_RELIEF) / (PASSING_DISTANCE * PASSING_DISTANCE));
  if (ASC_FEATURE_SIMD) {
    for (let course = 0; course < COURSES; course += 4) {
      const closingX = f32x4.sub(loadVector(courseAhead, course), f32x4.splat(speedX));
      const closingY = f32x4.sub(loadVector(courseAside, course), f32x4.splat(speedY));
      const along = f32x4.add(f32x4.mul(f32x4.splat(x), closingX), f32x4.mul(f32x4.splat(y), closingY));
      const speedSquared = f32x4.add(f32x4.mul(closingX, closingX), f32x4.mul(closingY, closingY));
      const time = f32x4.pmin(f32x4.div(along, speedSquared), f32x4.splat(horizon));
      const missX = f32x4.sub(f32x4.splat(x), f32x4.mul(time, closingX));
      const missY = f32x4.sub(f32x4.splat(y), f32x4.mul(time, closingY));
      const miss = f32x4.add(f32x4.mul(missX, missX), f32x4.mul(missY, missY));
      const meets = v128.and(f32x4.gt(along, f32x4.splat(0)), f32x4.lt(miss, f32x4.splat(limit)));
      const harm = f32x4.sub(f32x4.splat(f32(MEETING)), f32x4.mul(miss, f32x4.splat(relief)));
      const cost = f32x4.div(harm, f32x4.add(time, f32x4.splat(f32(URGENCY))));
      storeVector(courseCost, course, f32x4.add(loadVector(courseCost, course), v128.and(cost, meets)));
    }
    return;
  }
  for (let course = 0; course < COURSES; course++) {
    const closingX = courseAhead[course] - speedX;
    const closingY = courseAside[course] - speedY;
    const along = x * closingX + y * closingY;
    if (along <= 0) continue;
    const time = min(along / (closingX * closingX + closingY * closingY), horizon);
    const missX = x - time * closingX;
    const missY = y - time * closingY;
    const miss = missX * missX + missY * missY;
    if (miss < limit) courseCost[course] += (f32(MEETING) - miss * relief) / (time + f32(URGENCY));
  }
}
