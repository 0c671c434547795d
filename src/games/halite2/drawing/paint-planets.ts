import type { Pen, Shot } from "../../../drawing/painter.js";
import { withAlpha } from "../../../drawing/palette.js";
import { FULL_TURN, fillCircle, isNear, label, strokeCircle } from "../../../drawing/shapes.js";
import type { Constants } from "../rules/constants.js";
import { type PlanetState, type PlanetTrack, type Scenes, subjectOfPlanet } from "./scenes.js";
import { stampGlobe, stampGlow } from "./sprites.js";

const UNOWNED_COLOR = "#7482a6";
const HALO_RADII = 2.6;
const TOP: number = -FULL_TURN / 4;

/** Undefined once the planet has exploded. */
export function colorOfPlanet({ states }: PlanetTrack, { frame, colors }: Shot): string | undefined {
  const seat = states[frame]?.seat;
  return seat === null ? UNOWNED_COLOR : colors[seat];
}

/** The part of the planets that changes only with their owners. */
export function paintGlobes(pen: Pen, shot: Shot, { planets }: Scenes): void {
  for (const planet of planets) {
    const color = colorOfPlanet(planet, shot);
    if (color === undefined || !isNear(shot.visible, planet, HALO_RADII * planet.radius)) continue;
    pen.globalAlpha = 0.5;
    if (color !== UNOWNED_COLOR) stampGlow(pen, color, planet, HALO_RADII * planet.radius);
    pen.globalAlpha = 1;
    stampGlobe(pen, color, planet, planet.radius);
  }
}

export function paintPlanetMarkings(pen: Pen, shot: Shot, { planets, constants }: Scenes): void {
  for (const planet of planets) {
    const color = colorOfPlanet(planet, shot);
    if (color === undefined) continue;
    const state = planet.states[shot.frame];
    if (state.seat !== null) {
      paintProgress(pen, shot, planet, state.stored / constants.PRODUCTION_PER_SHIP, color);
    }
    paintFace(pen, shot, planet, state);
    if (shot.overlays.has("Docking range") || shot.selected === subjectOfPlanet(planet)) {
      paintDockingRange(pen, shot, planet, constants, color);
    }
  }
}

/** An arc on the rim that closes when the next ship is due. */
function paintProgress(pen: Pen, { pixel }: Shot, planet: PlanetTrack, share: number, color: string): void {
  pen.strokeStyle = color;
  pen.lineWidth = 1.6 * pixel;
  pen.beginPath();
  pen.arc(planet.x, planet.y, planet.radius, TOP, TOP + FULL_TURN * Math.min(share, 1));
  pen.stroke();
}

/** Its id, and a pip for each docking spot. */
function paintFace(pen: Pen, { pixel }: Shot, planet: PlanetTrack, { attached }: PlanetState): void {
  const { x, y, radius, spots } = planet;
  const size = Math.min(0.8 * radius, 12 * pixel + 0.08 * radius);
  pen.fillStyle = "#ffffffc8";
  label(pen, String(planet.id), { x, y: y - 0.2 * size }, size);
  const gap = Math.min(0.45 * size, (1.4 * radius) / spots);
  for (let spot = 0; spot < spots; spot++) {
    pen.fillStyle = spot < attached ? "#ffffff" : "#ffffff40";
    fillCircle(pen, { x: x + (spot - (spots - 1) / 2) * gap, y: y + 0.6 * size }, 0.3 * gap);
  }
}

/** A ship can dock when its centre is inside this circle. */
function paintDockingRange(
  pen: Pen,
  { pixel }: Shot,
  planet: PlanetTrack,
  constants: Constants,
  color: string,
): void {
  pen.strokeStyle = withAlpha(color, 0.8);
  pen.lineWidth = pixel;
  pen.setLineDash([4 * pixel, 4 * pixel]);
  strokeCircle(pen, planet, planet.radius + constants.DOCK_RADIUS + constants.SHIP_RADIUS);
  pen.setLineDash([]);
}
