import { type Forecast, OpponentModel } from "halyard";
import { distance, MAX_THRUST, type Point, type Ship } from "halyard/halite2";
import type { ChampionTurn } from "../parameters.js";
import { AT_REST, stepTowards } from "../vectors.js";
import { candidatesOf, contextOf, targetOf } from "./context.js";
import { describeMove, type EnemyMove, MOVE_MODEL } from "./features.js";

/** In a turn. The fights that are searched first, the closest ones, get them. */
const MOST_FORECASTS = 100;

/** Guesses the enemies' moves, and learns from those that they then make. */
export class Forecaster {
  private readonly opponents: OpponentModel<EnemyMove, Ship>;
  private places: Map<number, Point> = new Map();
  private forecasts: Forecast<EnemyMove, Ship>[] = [];
  private courses: Map<number, Point> = new Map();

  constructor({ parameters: { learningRate, initialAccumulator } }: ChampionTurn) {
    this.opponents = new OpponentModel(MOVE_MODEL, { learningRate, initialAccumulator });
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
    for (const forecast of this.forecasts.splice(0)) {
      const place = this.places.get(forecast.unit.id);
      if (place === undefined) continue;
      const misses = forecast.moves.map((move: EnemyMove): number => distance(move, place));
      forecast.learn(misses.indexOf(Math.min(...misses)));
    }
  }

  /** An enemy's last move. */
  readonly courseOf = ({ id }: Ship): Point => this.courses.get(id) ?? AT_REST;

  /** Velocities at evenly spaced quantiles, from the boldest to the most timid. */
  sample(turn: ChampionTurn, ship: Ship, count: number): Point[] {
    if (this.forecasts.length >= MOST_FORECASTS) return roughSample(turn, ship, count);
    const context = contextOf(turn, ship, this.courseOf);
    const moves = candidatesOf(turn, context).map((end) => describeMove(context, end));
    const forecast = this.opponents.forecast(turn, ship, moves);
    this.forecasts.push(forecast);
    return forecast
      .quantiles(count, turn.parameters.sharpness)
      .map(({ x, y }: Point): Point => ({ x: x - ship.x, y: y - ship.y }));
  }
}

/** From a full charge at our nearest ship to a full retreat. */
function roughSample(turn: ChampionTurn, ship: Ship, count: number): Point[] {
  const target = targetOf(turn, ship);
  return Array.from(
    { length: count },
    (_: unknown, index: number): Point =>
      stepTowards(
        AT_REST,
        { x: target.x - ship.x, y: target.y - ship.y },
        MAX_THRUST * (1 - (2 * index + 1) / count),
      ),
  );
}
