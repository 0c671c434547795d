import type { Point } from "../../../core/annotations.js";
import type { Film } from "../../../core/film.js";
import { centreOf, forEachSquareIn, Mosaic, paintGridLines, squareAt } from "../../../drawing/grid.js";
import type {
  Death,
  Fact,
  Found,
  Inspection,
  Moment,
  Overlay,
  Painter,
  Pen,
  Query,
  Shot,
} from "../../../drawing/painter.js";
import { type Rgb, rgbOf } from "../../../drawing/palette.js";
import { label } from "../../../drawing/shapes.js";
import { type Frame, NEUTRAL } from "../board.js";
import { Fights } from "./fights.js";
import { paintMoves, paintPieces, STEPS } from "./paint-pieces.js";
import { type Scenes, unpackFrames, unpackMoves } from "./scenes.js";

const DIRECTION_NAMES: readonly string[] = ["still", "north", "east", "south", "west"];
const BARE_GROUND: Rgb = [9, 12, 22];
const NEUTRAL_TINT: Rgb = [120, 138, 178];
const PRODUCTION_TINT: Rgb = [255, 244, 200];
const SMALLEST_LABELLED_SQUARE_PIXELS = 22;

export function createPainter(film: Film<Scenes>): Painter {
  return new Halite1Painter(film);
}

/** The ground's brightness is its production, and a piece's area is its strength. Subjects are squares. */
class Halite1Painter implements Painter {
  readonly overlays: readonly Overlay[] = [
    { name: "Moves", isOnAtFirst: false },
    { name: "Production only", isOnAtFirst: false },
    { name: "Numbers when zoomed", isOnAtFirst: false },
  ];
  readonly hasFog: boolean = false;
  readonly findHint: string = "x, y";
  readonly turnsPerSecond: number = 8;
  private readonly film: Film<Scenes>;
  private readonly frames: readonly Frame[];
  private readonly moves: readonly Uint8Array[];
  private readonly fights: Fights;
  private readonly ground: Mosaic;
  private readonly richest: number;

  constructor(film: Film<Scenes>) {
    this.film = film;
    const { width, height, scenes } = film;
    const [frames, moves] = [unpackFrames(scenes), unpackMoves(scenes)];
    const terrain = { width, height, productions: Uint8Array.from(scenes.productions) };
    this.frames = frames;
    this.moves = moves;
    this.fights = new Fights({ terrain, frames, moves }, scenes.ejections);
    this.ground = new Mosaic(film);
    this.richest = Math.max(1, ...new Set(film.scenes.productions));
  }

  paintGround(pen: Pen, shot: Shot): void {
    const { owners } = this.frames[shot.frame];
    const tints = [NEUTRAL_TINT, ...shot.colors.map(rgbOf)];
    const isProductionOnly = shot.overlays.has("Production only");
    const [red, green, blue] = BARE_GROUND;
    this.film.scenes.productions.forEach((production: number, square: number): void => {
      const richness = production / this.richest;
      const tint = isProductionOnly ? PRODUCTION_TINT : tints[owners[square]];
      const floor = isProductionOnly || owners[square] === NEUTRAL ? 0 : 0.16;
      const share = floor + richness * (isProductionOnly ? 0.8 : 0.36);
      this.ground.set(square, red + tint[0] * share, green + tint[1] * share, blue + tint[2] * share);
    });
    this.ground.paint(pen);
    paintGridLines(pen, shot, "#05070d99");
  }

  paintUnits(pen: Pen, shot: Shot): void {
    const { film } = this;
    const board = { size: film, ...this.frames[shot.frame], moves: this.moves[shot.frame] ?? [] };
    const isProductionOnly = shot.overlays.has("Production only");
    if (!isProductionOnly) paintPieces(pen, shot, board);
    if (shot.overlays.has("Moves")) paintMoves(pen, shot, board);
    if (!shot.overlays.has("Numbers when zoomed")) return;
    this.paintNumbers(pen, shot, isProductionOnly ? film.scenes.productions : board.strengths);
  }

  pick(point: Point): number {
    return squareAt(this.film, point);
  }

  inspect(square: number, { frame, progress, isFollowing }: Moment): Inspection {
    const { productions } = this.film.scenes;
    const { owners, strengths } = this.frames[frame];
    const { x, y } = centreOf(this.film, square);
    const seat = owners[square] === NEUTRAL ? null : owners[square] - 1;
    const facts: Fact[] = [
      ["Strength", strengths[square]],
      ["Production", productions[square]],
    ];
    const move = this.moves[frame]?.[square];
    if (seat !== null && move !== undefined)
      facts.push(["Order", DIRECTION_NAMES[move] ?? `direction ${move}`]);
    for (const death of this.fights.fallenOn(square, frame)) {
      facts.push([`Player ${(death.seat as number) + 1}'s piece, last turn`, death.cause]);
    }
    const step = (isFollowing && STEPS[move]) || STEPS[0];
    const at = { x: x + step.x * progress, y: y + step.y * progress };
    return { key: `${x},${y}`, title: `Square (${x}, ${y})`, seat, at, radius: 0.6, facts };
  }

  /** By x and y, or by a square's index. */
  find({ numbers }: Query, frame: number): Found[] {
    const { width, height } = this.film;
    const [x, y] = numbers.length === 1 ? [numbers[0] % width, Math.floor(numbers[0] / width)] : numbers;
    return numbers.length <= 2 && x < width && y < height ? [{ subject: y * width + x, frame }] : [];
  }

  deathsIn(turn: number): Death[] {
    return this.fights.deathsIn(turn);
  }

  deathOf(square: number, frame: number): Death | undefined {
    return this.fights.deathOf(square, frame);
  }

  track(square: number, from: number, to: number): number {
    return this.fights.track(square, from, to);
  }

  private paintNumbers(pen: Pen, shot: Shot, values: ArrayLike<number>): void {
    if (1 / shot.pixel < SMALLEST_LABELLED_SQUARE_PIXELS) return;
    forEachSquareIn(this.film, shot.visible, (square: number, x: number, y: number): void => {
      if (values[square] === 0) return;
      pen.fillStyle = "#05070db0";
      pen.fillRect(x - 0.38, y - 0.21, 0.76, 0.42);
      pen.fillStyle = "#ffffff";
      label(pen, String(values[square]), { x, y }, 0.36);
    });
  }
}
