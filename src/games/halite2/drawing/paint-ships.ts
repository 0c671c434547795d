import type { Point } from "../../../core/annotations.js";
import type { Pen, Shot } from "../../../drawing/painter.js";
import { withAlpha } from "../../../drawing/palette.js";
import { FULL_TURN, fillCircle, isNear, strokeCircle, strokeLine } from "../../../drawing/shapes.js";
import type { Constants } from "../rules/constants.js";
import { type PlanetTrack, placeOf, type Scenes, type ShipState, type ShipTrack, stateOf } from "./scenes.js";

/** True hulls would be specks on a whole map. */
const SMALLEST_HULL_PIXELS = 3.5;
const SMALLEST_HULL_WITH_HEALTH_PIXELS = 4;
/** How far a ship's trail, order or range can reach into view. */
const OUTSKIRTS = 22;
const TRAIL_OPACITIES: readonly number[] = [0.5, 0.26, 0.1];

interface Sighting {
  readonly ship: ShipTrack;
  readonly state: ShipState;
  readonly at: Point;
  readonly color: string;
}

export function paintShips(pen: Pen, shot: Shot, { ships, planets, constants }: Scenes): void {
  const sightings = sightingsIn(shot, ships);
  const hull = Math.max(constants.SHIP_RADIUS, SMALLEST_HULL_PIXELS * shot.pixel);
  pen.lineWidth = shot.pixel;
  for (const sighting of sightings) {
    const shows = (overlay: string): boolean =>
      shot.overlays.has(overlay) || sighting.ship.id === shot.selected;
    const planet = planets[sighting.state.planet ?? -1];
    if (planet !== undefined) paintTether(pen, sighting, planet);
    else if (shot.overlays.has("Trails")) paintTrail(pen, shot, sighting);
    if (shows("Weapon range") && sighting.state.status === "undocked") paintRange(pen, sighting, constants);
    if (shows("Orders")) paintOrder(pen, shot, sighting);
  }
  for (const sighting of sightings) {
    const health = Math.min(sighting.state.health / constants.MAX_SHIP_HEALTH, 1);
    pen.globalAlpha = 0.55 + 0.45 * health;
    paintHull(pen, sighting, hull);
    pen.globalAlpha = 1;
    if (health < 1 && hull > SMALLEST_HULL_WITH_HEALTH_PIXELS * shot.pixel)
      paintHealth(pen, sighting.at, hull, health);
  }
}

function sightingsIn({ frame, progress, visible, colors }: Shot, ships: readonly ShipTrack[]): Sighting[] {
  const sightings: Sighting[] = [];
  for (const ship of ships) {
    const state = stateOf(ship, frame);
    if (state === undefined || (ship.ending !== null && frame + progress > ship.ending.time)) continue;
    const at = placeOf(ship, frame + progress);
    if (isNear(visible, at, OUTSKIRTS)) sightings.push({ ship, state, at, color: colors[ship.seat] });
  }
  return sightings;
}

function towards({ x, y }: Point, degrees: number, distance: number): Point {
  const angle = (degrees * FULL_TURN) / 360;
  return { x: x + Math.cos(angle) * distance, y: y + Math.sin(angle) * distance };
}

/** A dart if it can fly and fire, a dot if it is docked, and a ring in between. */
function paintHull(pen: Pen, { state, at, color }: Sighting, radius: number): void {
  pen.fillStyle = color;
  pen.strokeStyle = color;
  if (state.status === "docked") fillCircle(pen, at, 0.85 * radius);
  else if (state.status !== "undocked") strokeCircle(pen, at, 0.85 * radius);
  else {
    pen.beginPath();
    for (const [degrees, reach] of [
      [0, 1.55],
      [138, 1.35],
      [180, 0.5],
      [222, 1.35],
    ]) {
      const { x, y } = towards(at, state.heading + degrees, reach * radius);
      pen.lineTo(x, y);
    }
    pen.fill();
  }
}

function paintHealth(pen: Pen, { x, y }: Point, radius: number, health: number): void {
  const [left, top, width, height] = [x - 1.2 * radius, y + 1.7 * radius, 2.4 * radius, 0.3 * radius];
  pen.fillStyle = "#ffffff38";
  pen.fillRect(left, top, width, height);
  pen.fillStyle = "#ffffff";
  pen.fillRect(left, top, width * health, height);
}

function paintTether(pen: Pen, { at, color }: Sighting, planet: PlanetTrack): void {
  const degrees = (Math.atan2(at.y - planet.y, at.x - planet.x) * 360) / FULL_TURN;
  pen.strokeStyle = color;
  strokeLine(pen, at, towards(planet, degrees, planet.radius));
}

function paintTrail(pen: Pen, { frame, progress }: Shot, { ship, at, color }: Sighting): void {
  pen.strokeStyle = color;
  let head = at;
  TRAIL_OPACITIES.forEach((opacity: number, index: number): void => {
    const tail = placeOf(ship, frame + progress - (index + 1) / 2);
    pen.globalAlpha = opacity;
    if (tail.x !== head.x || tail.y !== head.y) strokeLine(pen, head, tail);
    head = tail;
  });
  pen.globalAlpha = 1;
}

/** It fires on any enemy whose centre is inside this circle. */
function paintRange(pen: Pen, { at, color }: Sighting, { WEAPON_RADIUS, SHIP_RADIUS }: Constants): void {
  pen.strokeStyle = withAlpha(color, 0.45);
  strokeCircle(pen, at, WEAPON_RADIUS + 2 * SHIP_RADIUS);
}

function paintOrder(pen: Pen, { pixel }: Shot, { state, at }: Sighting): void {
  if (!state.thrust || state.status !== "undocked") return;
  const goal = towards(state, state.heading, state.thrust);
  pen.strokeStyle = "#ffffffa0";
  pen.fillStyle = "#ffffff";
  strokeLine(pen, at, goal);
  fillCircle(pen, goal, 1.4 * pixel);
}
