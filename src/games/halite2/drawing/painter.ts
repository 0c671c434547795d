import type { Point } from "../../../core/annotations.js";
import type { Film } from "../../../core/film.js";
import type {
  Death,
  Found,
  Inspection,
  Moment,
  Overlay,
  Painter,
  Pen,
  Query,
  Shot,
} from "../../../drawing/painter.js";
import { clamp } from "../../../drawing/shapes.js";
import { Still } from "../../../drawing/still.js";
import { inspectPlanet, inspectShip } from "./inspect.js";
import { paintExplosions, paintVolleys } from "./paint-battle.js";
import { colorOfPlanet, paintGlobes, paintPlanetMarkings } from "./paint-planets.js";
import { paintShips } from "./paint-ships.js";
import { paintSky } from "./paint-sky.js";
import {
  type PlanetTrack,
  placeOf,
  type Scenes,
  type ShipTrack,
  stateOf,
  subjectOfPlanet,
} from "./scenes.js";

export function createPainter(film: Film<Scenes>): Painter {
  return new Halite2Painter(film);
}

class Halite2Painter implements Painter {
  readonly overlays: readonly Overlay[] = [
    { name: "Weapon range", isOnAtFirst: false },
    { name: "Docking range", isOnAtFirst: false },
    { name: "Orders", isOnAtFirst: false },
    { name: "Trails", isOnAtFirst: true },
  ];
  readonly hasFog: boolean = false;
  readonly findHint: string = "ship 12, planet 3";
  readonly turnsPerSecond: number = 5;
  private readonly film: Film<Scenes>;
  private readonly backdrop: Still = new Still();
  private readonly shipsById: Map<number, ShipTrack> = new Map();
  private readonly planetsBySubject: Map<number, PlanetTrack> = new Map();

  constructor(film: Film<Scenes>) {
    this.film = film;
    for (const ship of film.scenes.ships) this.shipsById.set(ship.id, ship);
    for (const planet of film.scenes.planets) this.planetsBySubject.set(subjectOfPlanet(planet), planet);
  }

  paintGround(pen: Pen, shot: Shot): void {
    const { scenes } = this.film;
    const colors = scenes.planets.map((planet: PlanetTrack): string | undefined =>
      colorOfPlanet(planet, shot),
    );
    this.backdrop.paint(pen, colors.join(), (sheet: Pen): void => {
      paintSky(sheet, this.film, shot);
      paintGlobes(sheet, shot, scenes);
    });
    paintPlanetMarkings(pen, shot, scenes);
  }

  paintUnits(pen: Pen, shot: Shot): void {
    const { scenes } = this.film;
    paintExplosions(pen, shot, scenes, scenes.volleys.length);
    paintVolleys(pen, shot, scenes, this.shipsById);
    paintShips(pen, shot, scenes);
  }

  /** Whatever has the nearest surface. */
  pick(point: Point, reach: number, { frame, progress }: Moment): number | null {
    const { ships, planets, constants } = this.film.scenes;
    let nearest: number | null = null;
    let smallestGap = reach;
    const consider = (subject: number, { x, y }: Point, radius: number): void => {
      const gap = Math.hypot(x - point.x, y - point.y) - radius;
      if (gap < smallestGap) [nearest, smallestGap] = [subject, gap];
    };
    for (const planet of planets) {
      if (frame < planet.states.length) consider(subjectOfPlanet(planet), planet, planet.radius);
    }
    for (const ship of ships) {
      if (stateOf(ship, frame)) consider(ship.id, placeOf(ship, frame + progress), constants.SHIP_RADIUS);
    }
    return nearest;
  }

  inspect(subject: number, moment: Moment): Inspection {
    const { constants } = this.film.scenes;
    const planet = this.planetsBySubject.get(subject);
    if (planet !== undefined) return inspectPlanet(planet, moment, constants);
    return inspectShip(this.shipsById.get(subject) as ShipTrack, moment, constants);
  }

  find({ words, numbers }: Query, frame: number): Found[] {
    if (numbers.length !== 1) return [];
    if (words.includes("planet") || words.includes("p")) {
      const planet = this.film.scenes.planets.find(({ id }: PlanetTrack): boolean => id === numbers[0]);
      if (planet === undefined) return [];
      return [{ subject: subjectOfPlanet(planet), frame: clamp(frame, 0, planet.states.length - 1) }];
    }
    const ship = this.shipsById.get(numbers[0]);
    if (ship === undefined) return [];
    return [{ subject: ship.id, frame: clamp(frame, ship.from, ship.from + ship.states.length - 1) }];
  }

  deathsIn(turn: number): Death[] {
    return this.film.scenes.deaths.filter((death: Death): boolean => death.turn === turn);
  }

  deathOf(subject: number): Death | undefined {
    return this.film.scenes.deaths.find((death: Death): boolean => death.subject === subject);
  }
}
