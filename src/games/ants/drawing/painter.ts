import type { Point } from "../../../core/annotations.js";
import type { Film } from "../../../core/film.js";
import { centreOf, paintGridLines, squareAt } from "../../../drawing/grid.js";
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
import { clamp, isNear } from "../../../drawing/shapes.js";
import { type Ant, Colonies, type Food, isPresent, squareOf } from "./colonies.js";
import { Fates } from "./fates.js";
import { Ground } from "./ground.js";
import { paintAnt, paintDeath, paintFood, paintHill, stepOf } from "./paint-pieces.js";
import type { Scenes } from "./scenes.js";
import { Sight } from "./sight.js";

const ORDER_NAMES: Readonly<Record<string, string>> = { n: "north", e: "east", s: "south", w: "west" };
const FRAMES_A_DEATH_SHOWS = 2;
const SMALLEST_RULED_SQUARE_PIXELS = 12;

export function createPainter(film: Film<Scenes>): Painter {
  return new AntsPainter(film);
}

class AntsPainter implements Painter {
  readonly overlays: readonly Overlay[] = [
    { name: "Sight", isOnAtFirst: true },
    { name: "Attack range", isOnAtFirst: false },
    { name: "Orders", isOnAtFirst: false },
  ];
  readonly hasFog: boolean = true;
  readonly findHint: string = "ant 12 or row, col";
  readonly turnsPerSecond: number = 8;
  private readonly film: Film<Scenes>;
  private readonly colonies: Colonies;
  private readonly sight: Sight;
  private readonly ground: Ground;
  private readonly fates: Fates;

  constructor(film: Film<Scenes>) {
    this.film = film;
    this.colonies = new Colonies(film);
    this.sight = new Sight(this.colonies, film.scenes.viewradius2);
    this.ground = new Ground(this.colonies, film.scenes);
    this.fates = new Fates(this.colonies, film.scenes);
  }

  paintGround(pen: Pen, shot: Shot): void {
    this.ground.paint(pen, shot, this.sight.at(shot));
    if (1 / shot.pixel >= SMALLEST_RULED_SQUARE_PIXELS) paintGridLines(pen, shot, "#05070d40");
  }

  paintUnits(pen: Pen, shot: Shot): void {
    const { film, colonies } = this;
    const { frame } = shot;
    const knowledge = this.sight.at(shot);
    const shows = (square: number): boolean =>
      knowledge.sees(square) && isNear(shot.visible, centreOf(film, square), 2);
    for (const hill of colonies.hills) {
      if (shows(hill.square)) paintHill(pen, centreOf(film, hill.square), hill, shot);
    }
    for (const food of colonies.food) {
      if (isPresent(food, frame) && shows(food.square)) paintFood(pen, centreOf(film, food.square), shot);
    }
    for (const ant of colonies.ants) {
      const age = (frame + shot.progress - ant.until) / FRAMES_A_DEATH_SHOWS;
      if (ant.from > frame || age >= 1) continue;
      // A player is told of its own dead even where nobody is left to see them.
      if (!shows(squareOf(ant, frame)) && ant.seat !== shot.viewpoint) continue;
      if (age < 0) paintAnt(pen, this.placeOf(ant, shot), ant, shot);
      else paintDeath(pen, this.placeOf(ant, shot), shot.colors[ant.seat], age, shot);
    }
  }

  /** The nearest ant in sight, or else the square itself. */
  pick(point: Point, reach: number, moment: Moment): number {
    const square = squareAt(this.film, point);
    const knowledge = this.sight.at(moment);
    const gapTo = (ant: Ant): number => this.colonies.torus.distance2(square, squareOf(ant, moment.frame));
    // Squares can be picked too, so ants take only the clicks that are really close.
    const [nearest] = this.colonies
      .antsIn(moment.frame)
      .filter(
        (ant: Ant): boolean => gapTo(ant) <= (reach / 2) ** 2 && knowledge.sees(squareOf(ant, moment.frame)),
      )
      .sort((one: Ant, other: Ant): number => gapTo(one) - gapTo(other));
    return nearest?.subject ?? square;
  }

  inspect(subject: number, moment: Moment): Inspection {
    const ant = this.colonies.antOf(subject);
    return ant === undefined ? this.inspectSquare(subject, moment) : this.inspectAnt(ant, moment);
  }

  /** "12" is each player's ant 12, and "12 of 1" is one. A row and a column find the ant there, or the square. */
  find({ words, numbers }: Query, frame: number): Found[] {
    const { ants, torus } = this.colonies;
    if (numbers.length === 1 || words.includes("of")) {
      const [id, seat] = numbers;
      return ants
        .filter((ant: Ant): boolean => ant.id === id && ant.seat === (seat ?? ant.seat))
        .sort((one: Ant, other: Ant): number => one.seat - other.seat)
        .map(({ subject, from, until }: Ant): Found => ({ subject, frame: clamp(frame, from, until - 1) }));
    }
    const [row, column] = numbers;
    if (numbers.length !== 2 || row >= torus.height || column >= torus.width) return [];
    const square = torus.at(row, column);
    const ant = this.colonies.antsIn(frame).find((each: Ant): boolean => squareOf(each, frame) === square);
    return [{ subject: ant === undefined || words.includes("square") ? square : ant.subject, frame }];
  }

  deathsIn(turn: number): Death[] {
    return this.fates.deathsIn(turn);
  }

  deathOf(subject: number): Death | undefined {
    return this.fates.deathOf(subject);
  }

  private placeOf(ant: Ant, { frame, progress }: Moment): Point {
    const { x, y } = centreOf(this.film, squareOf(ant, frame));
    const step = stepOf(ant, frame);
    return step === undefined ? { x, y } : { x: x + step.x * progress, y: y + step.y * progress };
  }

  private inspectAnt(ant: Ant, moment: Moment): Inspection {
    const { frame } = moment;
    const square = squareOf(ant, frame);
    const report = (at: Point | null, ...facts: Fact[]): Inspection => ({
      key: `ant-${ant.id}-of-${ant.seat}`,
      title: `Ant ${ant.id}`,
      seat: ant.seat,
      at,
      radius: 0.5,
      facts,
    });
    if (frame < ant.from) return report(null, ["Hatches in turn", ant.from]);
    const at = this.placeOf(ant, moment);
    if (frame >= ant.until) return report(at);
    if (!this.sight.at(moment).sees(square)) return report(null, ["Status", "out of sight"]);
    const { torus } = this.colonies;
    const isFoe = (other: Ant): boolean =>
      other.seat !== ant.seat &&
      torus.distance2(square, squareOf(other, frame)) <= this.film.scenes.viewradius2;
    return report(
      at,
      ["Row, column", `${torus.y(square)}, ${torus.x(square)}`],
      ["Hatched in turn", ant.from],
      ["Enemies in sight", this.colonies.antsIn(frame).filter(isFoe).length],
      ["Order", ORDER_NAMES[ant.moves[frame - ant.from]] ?? "none"],
    );
  }

  private inspectSquare(square: number, moment: Moment): Inspection {
    const at = centreOf(this.film, square);
    const knowledge = this.sight.at(moment);
    const facts: Fact[] = [["Row, column", `${at.y}, ${at.x}`]];
    const report = (title: string, seat: number | null = null): Inspection => ({
      key: `square-${at.y},${at.x}`,
      title,
      seat,
      at,
      radius: 0.6,
      facts,
    });
    if (!knowledge.hasSeen(square)) return report("Unexplored");
    if (this.colonies.isWater(square)) return report("Water");
    if (!knowledge.sees(square)) return report("Land, out of sight");
    const hill = this.colonies.hillOn(square);
    if (hill !== undefined) return report(isPresent(hill, moment.frame) ? "Hill" : "Razed hill", hill.seat);
    const isHere = (food: Food): boolean => food.square === square && isPresent(food, moment.frame);
    return report(this.colonies.food.some(isHere) ? "Food" : "Land");
  }
}
