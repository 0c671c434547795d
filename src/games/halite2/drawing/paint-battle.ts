import type { Point } from "../../../core/annotations.js";
import type { Pen, Shot } from "../../../drawing/painter.js";
import { isNear, strokeCircle, strokeLine } from "../../../drawing/shapes.js";
import { placeOf, type Scenes, type ShipTrack } from "./scenes.js";
import { stampGlow } from "./sprites.js";

// Effects outlast their turn, so that a paused frame shows what has just happened.
const VOLLEY_TURNS = 1.3;
const WRECK_TURNS = 2.2;
const PLANET_BLAST_TURNS = 5;

const FLASH_COLOR = "#fff1d6";

export function paintVolleys(
  pen: Pen,
  shot: Shot,
  scenes: Scenes,
  shipsById: ReadonlyMap<number, ShipTrack>,
): void {
  const now = shot.frame + shot.progress;
  pen.lineWidth = shot.pixel;
  for (const volley of scenes.volleys.slice(Math.max(shot.frame - 1, 0), shot.frame + 1).flat()) {
    const age = (now - volley.time) / VOLLEY_TURNS;
    const shooter = shipsById.get(volley.shooter);
    if (age <= 0 || age >= 1 || shooter === undefined) continue;
    pen.globalAlpha = Math.sqrt(1 - age);
    pen.strokeStyle = shot.colors[shooter.seat];
    for (const id of volley.targets) {
      const target = shipsById.get(id);
      if (target !== undefined) strokeLine(pen, placeOf(shooter, now), placeOf(target, now));
    }
  }
  pen.globalAlpha = 1;
}

export function paintExplosions(pen: Pen, shot: Shot, { ships, planets }: Scenes, frameCount: number): void {
  const now = shot.frame + shot.progress;
  for (const { seat, ending } of ships) {
    if (ending !== null)
      paintBlast(pen, shot, ending, 3.5, shot.colors[seat], (now - ending.time) / WRECK_TURNS);
  }
  for (const planet of planets) {
    if (planet.states.length === frameCount) continue;
    const age = (now - planet.states.length + 0.5) / PLANET_BLAST_TURNS;
    paintBlast(pen, shot, planet, planet.radius + Math.max(planet.radius, 4), FLASH_COLOR, age);
  }
  pen.globalAlpha = 1;
}

function paintBlast(pen: Pen, shot: Shot, at: Point, reach: number, color: string, age: number): void {
  if (age <= 0 || age >= 1 || !isNear(shot.visible, at, 2 * reach)) return;
  const radius = reach * Math.sqrt(age);
  pen.globalAlpha = 1 - age;
  stampGlow(pen, color, at, reach + radius);
  stampGlow(pen, FLASH_COLOR, at, 0.9 * reach);
  pen.strokeStyle = color;
  pen.lineWidth = shot.pixel;
  strokeCircle(pen, at, radius);
}
