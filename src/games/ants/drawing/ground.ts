import { Mosaic } from "../../../viewer/page/grid.js";
import type { Pen, Shot } from "../../../viewer/page/painter.js";
import { type Rgb, rgbOf } from "../../../viewer/page/palette.js";
import { Disc } from "../map/disc.js";
import { type Colonies, squareOf } from "./colonies.js";
import type { Scenes } from "./scenes.js";
import type { Knowledge } from "./sight.js";

const LAND: Rgb = [36, 34, 38];
const SHALLOWS: Rgb = [13, 24, 48];
const DEEPS: Rgb = [8, 15, 33];
const UNEXPLORED: Rgb = [2, 3, 6];
const REMEMBERED_BRIGHTNESS = 0.5;
const SIGHT_TINT = 0.11;
const ATTACK_TINT = 0.3;

/** Land and water, tinted by who sees or threatens each square, and darkened by fog. */
export class Ground {
  private readonly colonies: Colonies;
  private readonly mosaic: Mosaic;
  private readonly bare: readonly Rgb[];
  private readonly view: Disc;
  private readonly attack: Disc;
  private paintedFor: string = "";

  constructor(colonies: Colonies, { viewradius2, attackradius2 }: Scenes) {
    const { torus } = colonies;
    this.colonies = colonies;
    this.mosaic = new Mosaic(torus);
    this.view = new Disc(torus, viewradius2);
    this.attack = new Disc(torus, attackradius2);
    const neighbours = new Disc(torus, 2);
    this.bare = Array.from({ length: torus.area }, (_: unknown, square: number): Rgb => {
      if (!colonies.isWater(square)) return LAND;
      return neighbours.around(square).every((other: number): boolean => colonies.isWater(other))
        ? DEEPS
        : SHALLOWS;
    });
  }

  paint(pen: Pen, shot: Shot, knowledge: Knowledge): void {
    const key = [shot.frame, shot.viewpoint, shot.selected, ...shot.overlays, ...shot.colors].join();
    if (key !== this.paintedFor) this.compose(shot, knowledge);
    this.paintedFor = key;
    this.mosaic.paint(pen);
  }

  private compose(shot: Shot, knowledge: Knowledge): void {
    const tints = shot.colors.map(rgbOf);
    const watchers = this.coverage(this.view, "Sight", shot, knowledge);
    const attackers = this.coverage(this.attack, "Attack range", shot, knowledge);
    this.bare.forEach((bare: Rgb, square: number): void => {
      let color = bare;
      if (!knowledge.hasSeen(square)) color = UNEXPLORED;
      else if (!knowledge.sees(square)) color = blend(UNEXPLORED, bare, REMEMBERED_BRIGHTNESS);
      else if (bare === LAND) {
        color = tinted(
          tinted(bare, tints, watchers[square], SIGHT_TINT),
          tints,
          attackers[square],
          ATTACK_TINT,
        );
      }
      this.mosaic.set(square, color[0], color[1], color[2]);
    });
  }

  /** For each square, one bit for each seat whose ants reach it. The inspected ant's reach always shows. */
  private coverage(disc: Disc, overlay: string, shot: Shot, knowledge: Knowledge): Uint16Array {
    const seats = new Uint16Array(this.bare.length);
    for (const ant of this.colonies.antsIn(shot.frame)) {
      const centre = squareOf(ant, shot.frame);
      if (!knowledge.sees(centre) || !(shot.overlays.has(overlay) || ant.subject === shot.selected)) continue;
      for (const square of disc.around(centre)) seats[square] |= 1 << ant.seat;
    }
    return seats;
  }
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
