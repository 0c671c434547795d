import { type Forecast, OpponentModel } from "halyard";
import { distance, MAX_THRUST, type Point, type Ship } from "halyard/halite2";
import type { ChampionTurn } from "../parameters.js";
import { AT_REST, stepTowards } from "../vectors.js";
import { candidatesOf } from "./candidates.js";
import { describeMoves, type EnemyMove } from "./features.js";
import { MOVE_MODEL } from "./move-model.js";
import { type Standing, standingOf } from "./standing.js";
import {
  type Intent,
  type Records,
  SIGHT,
  type Surroundings,
  surroundingsOf,
  targetOf,
} from "./surroundings.js";

/** In a turn, for each player. The fights that are searched first, the closest ones, get them. */
const MOST_FORECASTS = 100;
const IDLE: Intent = { velocity: AT_REST, docks: false };

/** A move that was forecast, and the probability that it was given. */
export interface SeenMove {
  readonly ship: Ship;
  readonly velocity: Point;
  readonly probability: number;
}

/** Guesses the moves of a player's enemies, and learns from those that they then make. */
export class Forecaster implements Records {
  private readonly me: number;
  private readonly opponents: OpponentModel<EnemyMove, Standing>;
  private places: Map<number, Point> = new Map();
  private courses: Map<number, Point> = new Map();
  private intents: Map<number, Intent> = new Map();
  private surroundings: Map<number, Surroundings> = new Map();
  /** By the player that asked, and then by ship. */
  private forecasts: Map<Ship, Forecast<EnemyMove, Standing>>[] = [];

  constructor({ me, parameters: { learningRate, initialAccumulator } }: ChampionTurn) {
    this.me = me;
    this.opponents = new OpponentModel(MOVE_MODEL, { learningRate, initialAccumulator });
  }

  /** Call once at the start of each turn. */
  observe(turn: ChampionTurn): SeenMove[] {
    const { places, forecasts } = this;
    this.places = new Map();
    this.courses = new Map();
    this.intents = new Map();
    this.surroundings = new Map();
    this.forecasts = Array.from({ length: turn.playerCount }, () => new Map());
    for (const { id, x, y } of turn.ships) {
      const before = places.get(id);
      this.places.set(id, { x, y });
      if (before !== undefined) this.courses.set(id, { x: x - before.x, y: y - before.y });
    }
    const seen: SeenMove[] = [];
    for (const byShip of forecasts) {
      for (const [ship, forecast] of byShip) {
        const place = this.places.get(ship.id);
        if (place === undefined) continue;
        const misses = forecast.moves.map((move: EnemyMove): number => distance(move, place));
        const made = misses.indexOf(Math.min(...misses));
        forecast.learn(made);
        seen.push({ ship, velocity: this.courseOf(ship), probability: forecast.probabilities[made] });
      }
    }
    return seen;
  }

  readonly courseOf = ({ id }: Ship): Point => this.courses.get(id) ?? AT_REST;
  readonly intentOf = ({ id }: Ship): Intent => this.intents.get(id) ?? IDLE;

  /** Takes the orders on a player's turn for what its ships would like to do. */
  noteIntents(turn: ChampionTurn): void {
    turn.navigate();
    for (const ship of turn.myShips) {
      this.intents.set(ship.id, {
        velocity: velocityOf(turn, ship),
        docks: turn.orderOf(ship)?.kind === "dock",
      });
    }
  }

  /** Velocities at evenly spaced quantiles, in the order of `candidatesOf`. */
  sample(turn: ChampionTurn, ship: Ship, count: number): Point[] {
    const forecasts = this.forecasts[turn.me];
    let forecast = forecasts.get(ship);
    if (forecast === undefined) {
      const isOurFight = turn.me === this.me || ship.owner === this.me;
      if (!isOurFight || forecasts.size >= MOST_FORECASTS || distance(ship, targetOf(turn, ship)) > SIGHT)
        return roughSample(turn, ship, count);
      forecast = this.forecast(turn, ship);
      forecasts.set(ship, forecast);
    }
    return forecast
      .quantiles(count, turn.parameters.sharpness)
      .map(({ x, y }: Point): Point => ({ x: x - ship.x, y: y - ship.y }));
  }

  private forecast(turn: ChampionTurn, ship: Ship): Forecast<EnemyMove, Standing> {
    const around = this.around(turn, ship);
    const target = around.foes.find(({ owner }) => owner === turn.me) ?? targetOf(turn, ship);
    const fellows = around.friends.map((friend) => this.around(turn, friend));
    const choice = { around, fellows, target, candidates: candidatesOf(turn, around, target), records: this };
    return this.opponents.forecast(turn, standingOf(choice), describeMoves(choice));
  }

  private around(turn: ChampionTurn, ship: Ship): Surroundings {
    const around = this.surroundings.get(ship.id) ?? surroundingsOf(turn, ship);
    this.surroundings.set(ship.id, around);
    return around;
  }
}

export function velocityOf(turn: ChampionTurn, ship: Ship): Point {
  const { velocityX, velocityY } = turn.moveOf(ship);
  return { x: velocityX, y: velocityY };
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
