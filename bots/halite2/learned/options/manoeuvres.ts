import { MAX_THRUST, type Point, pointAt, WEAPON_RANGE } from "halyard/halite2";
import { isClear, worldsAround } from "./flight.js";
import { gap, nearestTo, squaredGap, towards } from "./geometry.js";
import { MAX_OPTIONS, type Menu, Option } from "./option.js";
import { type Craft, REACH, type Scene } from "./scene.js";

const ORIGIN: Point = { x: 0, y: 0 };
const unitsAt = (angles: readonly number[]): Point[] => angles.map((angle) => pointAt(ORIGIN, angle, 1));

/** Headings are measured from the nearest foe's bearing, so that no manoeuvre depends on how the map is turned. */
export const COMPASS: readonly Point[] = unitsAt([
  180, 0, 25, -25, 50, -50, 77, -77, 103, -103, 130, -130, 155, -155,
]);
const SHORT_HEADINGS: readonly Point[] = unitsAt([0, 180, 45, -45, 90, -90, 135, -135]);
const SHORT_THRUST = 3;
const PART_THRUSTS: readonly number[] = [1, 2, 3, 4, 5, 6];
/** The charge of so few can be foreseen well enough to pick off the first. */
const FEW_FOES = 4;
/** An option that ends this near another adds nothing. */
const SAME_PLACE = 0.9;
const MARGIN = 0.1;

/** Fills the menu of a fighter that has foes in sight with single moves. */
export function addManoeuvres(scene: Scene, { ship, options }: Menu): void {
  const foe = nearestTo(ship, ship.foes);
  if (foe === null || !ship.isFighter) return;
  const worlds = worldsAround(scene, ship);
  const facing = towards(ORIGIN, { x: foe.x - ship.x, y: foe.y - ship.y }, 1);
  const endOf = ({ x, y }: Point, thrust: number): Point => ({
    x: ship.x + thrust * (x * facing.x - y * facing.y),
    y: ship.y + thrust * (x * facing.y + y * facing.x),
  });
  const offer = (end: Point): void => {
    if (options.length === MAX_OPTIONS || !isClear(scene, worlds, ship, end)) return;
    for (const other of options) if (squaredGap(other.end, end) < SAME_PLACE * SAME_PLACE) return;
    options.push(new Option(ship, "manoeuvre", end));
  };
  for (const heading of COMPASS) offer(endOf(heading, MAX_THRUST));
  for (const heading of SHORT_HEADINGS) offer(endOf(heading, brink(ship, heading, endOf)));
  const chargers = ship.foes.filter(({ isFighter }: Craft): boolean => isFighter);
  if (chargers.length < 2 || chargers.length > FEW_FOES) return;
  for (const heading of SHORT_HEADINGS) {
    const ends = PART_THRUSTS.map((thrust: number): Point => endOf(heading, thrust));
    const end = ends.find((place: Point): boolean => meetsOneAlone(place, chargers));
    if (end !== undefined) offer(end);
  }
}

/** Whether just one of these foes would come in range of the place, if they all charged. */
function meetsOneAlone(place: Point, foes: readonly Craft[]): boolean {
  return foes.filter((foe: Craft): boolean => gap(place, foe.charging) < WEAPON_RANGE).length === 1;
}

/** The thrust that ends just out of the enemy's reach, or failing that of its range, if this heading crosses either. */
function brink(ship: Craft, heading: Point, endOf: (heading: Point, thrust: number) => Point): number {
  let inReach = false;
  let inRange = false;
  let rangeBrink = 0;
  for (let thrust = 0; thrust <= MAX_THRUST; thrust++) {
    const end = endOf(heading, thrust);
    let least = Number.POSITIVE_INFINITY;
    for (const foe of ship.foes) if (foe.isFighter) least = Math.min(least, squaredGap(end, foe));
    const wasInReach: boolean = inReach;
    const wasInRange: boolean = inRange;
    inReach = least < (REACH + MARGIN) ** 2;
    inRange = least < (WEAPON_RANGE + MARGIN) ** 2;
    if (thrust === 0) continue;
    const outside = inReach && !wasInReach ? thrust - 1 : thrust;
    if (inReach !== wasInReach && outside > 0 && outside < MAX_THRUST) return outside;
    if (inRange !== wasInRange && thrust < MAX_THRUST) rangeBrink = inRange ? thrust - 1 : thrust;
  }
  return rangeBrink || SHORT_THRUST;
}
