import { distance, MAX_THRUST, type Point, type Ship } from "halyard/halite2";
import type { ChampionTurn } from "../parameters.js";
import { AT_REST, stepTowards } from "../vectors.js";
import { Habits, type Options } from "./habits.js";
import { type Ending, endingsOf, outlookOf, preyOf } from "./outlook.js";
import { traitsOf } from "./traits.js";

/** In a turn. The fights that are searched first, the closest ones, get them. */
const MOST_FORECASTS = 100;

interface Forecast {
  readonly ship: Ship;
  readonly endings: readonly Ending[];
  readonly options: Options;
}

/** Guesses the enemies' moves, and learns from those that they then make. */
export class Forecaster {
  private readonly habits: Habits[];
  private places: Map<number, Point> = new Map();
  private forecasts: Forecast[] = [];
  private courses: Map<number, Point> = new Map();

  constructor(playerCount: number) {
    this.habits = Array.from({ length: playerCount }, (): Habits => new Habits());
  }

  /** Call once at the start of each turn. */
  observe(turn: ChampionTurn): void {
    const { places } = this;
    this.places = new Map();
    this.courses = new Map();
    for (const { id, x, y } of turn.enemyShips) {
      const before = places.get(id);
      this.places.set(id, { x, y });
      if (before !== undefined) this.courses.set(id, { x: x - before.x, y: y - before.y });
    }
    for (const { ship, endings, options } of this.forecasts.splice(0)) {
      const place = this.places.get(ship.id);
      if (place === undefined) continue;
      const misses = endings.map((ending: Ending): number => distance(ending, place));
      this.habits[ship.owner].learn(
        options,
        misses.indexOf(Math.min(...misses)),
        turn.parameters.learningRate,
      );
    }
  }

  /** An enemy's last move. */
  readonly courseOf = ({ id }: Ship): Point => this.courses.get(id) ?? AT_REST;

  /** Velocities at evenly spaced chances, from the boldest to the most timid. */
  sample(turn: ChampionTurn, ship: Ship, count: number): Point[] {
    if (this.forecasts.length >= MOST_FORECASTS) return roughSample(turn, ship, count);
    const outlook = outlookOf(turn, ship, this.courseOf);
    const endings = endingsOf(turn, outlook);
    const options = endings.map((ending: Ending): number[] => traitsOf(outlook, ending));
    this.forecasts.push({ ship, endings, options });
    const samples: Point[] = [];
    let passed = 0;
    this.habits[ship.owner]
      .chances(options, turn.parameters.sharpness)
      .forEach((chance: number, option: number): void => {
        passed += chance;
        const { x, y } = endings[option];
        while (samples.length + 0.5 < passed * count) samples.push({ x: x - ship.x, y: y - ship.y });
      });
    return samples;
  }
}

/** From a full charge at our nearest ship to a full retreat. */
function roughSample(turn: ChampionTurn, ship: Ship, count: number): Point[] {
  const prey = preyOf(turn, ship);
  return Array.from(
    { length: count },
    (_: unknown, index: number): Point =>
      stepTowards(
        AT_REST,
        { x: prey.x - ship.x, y: prey.y - ship.y },
        MAX_THRUST * (1 - (2 * index + 1) / count),
      ),
  );
}
