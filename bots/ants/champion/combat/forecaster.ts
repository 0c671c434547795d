import type { Ant, Step } from "halyard/ants";
import type { ChampionTurn } from "../parameters.js";
import type { Situation } from "../situation.js";
import { Habits } from "./habits.js";
import { type Option, TraitReader } from "./traits.js";

export interface Forecast {
  readonly ant: Ant;
  readonly options: readonly Option[];
  readonly chances: readonly number[];
}

/** How well an option fits what is seen a turn later, if its square is now out of sight. */
const UNSEEN_FIT = 0.3;
const MATCHING_ROUNDS = 6;

/** Gives the chances of the enemies' moves, and learns from the moves that they then make. */
export class Forecaster {
  private readonly habits: Map<number, Habits> = new Map();
  private forecasts: Forecast[] = [];
  /** By the square that an enemy is now on. */
  private readonly lastSteps: Map<number, Step> = new Map();

  forecast(situation: Situation, fighters: readonly Ant[], foes: readonly Ant[]): Forecast[] {
    const reader = new TraitReader(situation, fighters);
    this.forecasts = foes.map((ant: Ant): Forecast => {
      const options = reader.optionsOf(ant, this.lastSteps.get(ant.square));
      return { ant, options, chances: this.habitsOf(ant).chancesOf(options) };
    });
    return this.forecasts;
  }

  observe(turn: ChampionTurn): void {
    const beliefs = matchMoves(turn, this.forecasts);
    this.lastSteps.clear();
    this.forecasts.forEach(({ ant, options }: Forecast, index: number): void => {
      const belief = beliefs[index];
      if (belief.every((chance: number): boolean => chance === 0)) return;
      this.habitsOf(ant).learn(options, belief, turn.parameters.learningRate);
      const likeliest = options[belief.indexOf(Math.max(...belief))];
      this.lastSteps.set(likeliest.end, likeliest.step);
    });
    this.forecasts = [];
  }

  private habitsOf({ owner }: Ant): Habits {
    const habits = this.habits.get(owner) ?? new Habits();
    this.habits.set(owner, habits);
    return habits;
  }
}

/** Enemies have no identity. This gives the chance that each took each option, with no square explained twice. */
function matchMoves(turn: ChampionTurn, forecasts: readonly Forecast[]): number[][] {
  const owners: Map<number, number> = new Map();
  for (const { square, owner } of [...turn.enemyDead, ...turn.enemyAnts]) owners.set(square, owner);
  // An ant of ours that died alone took its sight with it, but something was in range.
  const killers = turn.grid.stamp(turn.squaresOf(turn.myDead), { radius2: turn.settings.attackRadius2 });
  const fitOf = (ant: Ant, end: number): number => {
    if (turn.visible.has(end)) return owners.get(end) === ant.owner ? 1 : 0;
    return killers.has(end) ? 10 : UNSEEN_FIT;
  };
  const beliefs = forecasts.map(({ ant, options, chances }: Forecast): number[] =>
    options.map(({ end }: Option, index: number): number => chances[index] * fitOf(ant, end)),
  );
  for (let round = 0; round < MATCHING_ROUNDS; round++) {
    const claims: Map<number, number> = new Map();
    forecasts.forEach(({ options }: Forecast, foe: number): void => {
      const belief = beliefs[foe];
      const total = belief.reduce((sum: number, chance: number): number => sum + chance, 0) || 1;
      options.forEach(({ end }: Option, index: number): void => {
        belief[index] /= total;
        claims.set(end, (claims.get(end) ?? 0) + belief[index]);
      });
    });
    if (round === MATCHING_ROUNDS - 1) break;
    forecasts.forEach(({ options }: Forecast, foe: number): void => {
      options.forEach(({ end }: Option, index: number): void => {
        beliefs[foe][index] /= Math.max(1, claims.get(end) ?? 0);
      });
    });
  }
  return beliefs;
}
