import { centreOf, Mosaic } from "../../../drawing/grid.js";
import type { Pen, Shot } from "../../../drawing/painter.js";
import { type Rgb, rgbOf } from "../../../drawing/palette.js";
import { addLine } from "../../../drawing/shapes.js";
import { EAST, SOUTH } from "../../../grid/torus.js";
import { Disc } from "../map/disc.js";
import { type Colonies, squareOf } from "./colonies.js";
import type { Scenes } from "./scenes.js";
import type { Knowledge } from "./sight.js";

const LAND: Rgb = [31, 36, 50];
const WATER: Rgb = [7, 15, 36];
const COAST_COLOR = "#4d669966";
const UNEXPLORED_OPACITY = 255;
const REMEMBERED_OPACITY = 105;
const SIGHT_TINT = 0.13;
const ATTACK_TINT = 0.3;

/** Land and water, tinted by who sees or threatens each square, and darkened by fog. */
export class Ground {
  private readonly colonies: Colonies;
  private readonly land: Mosaic;
  private readonly fog: Mosaic;
  private readonly coast: Path2D;
  private readonly view: Disc;
  private readonly attack: Disc;
  private composedFor: string = "";

  constructor(colonies: Colonies, { viewradius2, attackradius2 }: Scenes) {
    const { torus } = colonies;
    this.colonies = colonies;
    this.land = new Mosaic(torus);
    this.fog = new Mosaic(torus);
    this.coast = coastOf(colonies);
    this.view = new Disc(torus, viewradius2);
    this.attack = new Disc(torus, attackradius2);
  }

  paint(pen: Pen, shot: Shot, knowledge: Knowledge): void {
    const key = [shot.frame, shot.viewpoint, shot.selected, ...shot.overlays, ...shot.colors].join();
    if (key !== this.composedFor) this.compose(shot, knowledge);
    this.composedFor = key;
    this.land.paint(pen);
    pen.strokeStyle = COAST_COLOR;
    // The thinnest lines are much the cheapest.
    pen.lineWidth = shot.pixel / Math.max(devicePixelRatio, 1);
    pen.stroke(this.coast);
    if (shot.viewpoint !== null) this.fog.paint(pen);
  }

  private compose(shot: Shot, knowledge: Knowledge): void {
    const tints = shot.colors.map(rgbOf);
    const watchers = this.coverage(this.view, "Sight", shot, knowledge);
    // Under fog, what the others see would only blur the edge of this player's own sight.
    const watching = shot.viewpoint === null ? ~0 : 1 << shot.viewpoint;
    const attackers = this.coverage(this.attack, "Attack range", shot, knowledge);
    for (let square = 0; square < watchers.length; square++) {
      const land = tinted(LAND, tints, watchers[square] & watching, SIGHT_TINT);
      const color = this.colonies.isWater(square)
        ? WATER
        : tinted(land, tints, attackers[square], ATTACK_TINT);
      this.land.set(square, color[0], color[1], color[2]);
      const darkness = knowledge.hasSeen(square) ? REMEMBERED_OPACITY : UNEXPLORED_OPACITY;
      this.fog.set(square, 2, 3, 6, knowledge.sees(square) ? 0 : darkness);
    }
  }

  /** For each square, one bit for each seat whose ants reach it. The inspected ant's reach always shows. */
  private coverage(disc: Disc, overlay: string, shot: Shot, knowledge: Knowledge): Uint16Array {
    const seats = new Uint16Array(this.colonies.torus.area);
    for (const ant of this.colonies.antsIn(shot.frame)) {
      const centre = squareOf(ant, shot.frame);
      if (!knowledge.sees(centre) || !(shot.overlays.has(overlay) || ant.subject === shot.selected)) continue;
      for (const square of disc.around(centre)) seats[square] |= 1 << ant.seat;
    }
    return seats;
  }
}

function coastOf(colonies: Colonies): Path2D {
  const { torus } = colonies;
  const coast = new Path2D();
  for (let square = 0; square < torus.area; square++) {
    const { x, y } = centreOf(torus, square);
    const corner = { x: x + 0.5, y: y + 0.5 };
    const isUnlike = (other: number): boolean => colonies.isWater(square) !== colonies.isWater(other);
    if (isUnlike(torus.neighbour(square, EAST))) addLine(coast, { x: x + 0.5, y: y - 0.5 }, corner);
    if (isUnlike(torus.neighbour(square, SOUTH))) addLine(coast, { x: x - 0.5, y: y + 0.5 }, corner);
  }
  return coast;
}

function tinted(color: Rgb, tints: readonly Rgb[], seatBits: number, share: number): Rgb {
  let result = color;
  for (let seat = 0; seatBits >> seat > 0; seat++) {
    if ((seatBits >> seat) & 1) result = blend(result, tints[seat], share);
  }
  return result;
}

function blend(from: Rgb, to: Rgb, share: number): Rgb {
  const keep = 1 - share;
  return [from[0] * keep + to[0] * share, from[1] * keep + to[1] * share, from[2] * keep + to[2] * share];
}
