import { type Forecast, OpponentModel } from "halyard";
import type { Ant, Step } from "halyard/ants";
import type { ChampionTurn } from "../parameters.js";
import type { Situation } from "../situation.js";
import { type EnemyMove, MOVE_MODEL } from "./features.js";
import { MoveReader } from "./move-reader.js";
import { Recklessness } from "./recklessness.js";

export type AntForecast = Forecast<EnemyMove, Ant>;

const SINKHORN_ROUNDS = 6;

/** Gives the probabilities of the enemies' moves, and learns from the moves that they then make. */
export class Forecaster {
  readonly recklessness: Recklessness = new Recklessness();
  private readonly opponents: OpponentModel<EnemyMove, Ant>;
  private forecasts: AntForecast[] = [];
  /** By the square that an enemy is now on. */
  private readonly lastSteps: Map<number, Step> = new Map();

  constructor({ parameters: { learningRate } }: ChampionTurn) {
    this.opponents = new OpponentModel(MOVE_MODEL, { learningRate, optimiser: "sgd" });
  }

  forecast(situation: Situation, fighters: readonly Ant[], foes: readonly Ant[]): AntForecast[] {
    const reader = new MoveReader(situation, fighters);
    this.forecasts = foes.map(
      (ant: Ant): AntForecast =>
        this.opponents.forecast(situation.turn, ant, reader.movesOf(ant, this.lastSteps.get(ant.square))),
    );
    return this.forecasts;
  }

  observe(turn: ChampionTurn): void {
    const posteriors = inferMoves(turn, this.forecasts);
    this.lastSteps.clear();
    this.forecasts.forEach((forecast: AntForecast, index: number): void => {
      const posterior = posteriors[index];
      if (posterior.every((probability: number): boolean => probability === 0)) return;
      forecast.learn(posterior);
      this.recklessness.observe(forecast.unit.owner, forecast.moves, posterior);
      const likeliest = forecast.moves[posterior.indexOf(Math.max(...posterior))];
      this.lastSteps.set(likeliest.end, likeliest.step);
    });
    this.forecasts = [];
  }
}

/**
 * Enemies have no identity. This gives the probability that each made each move, by Sinkhorn's scaling:
 * each ant made one move, and no square is explained twice.
 */
function inferMoves(turn: ChampionTurn, forecasts: readonly AntForecast[]): number[][] {
  const { unseenLikelihood, killerLikelihood } = turn.parameters;
  const owners: Map<number, number> = new Map();
  for (const { square, owner } of [...turn.enemyDead, ...turn.enemyAnts]) owners.set(square, owner);
  // An ant of ours that died alone took its sight with it, but something was in range.
  const killers = turn.grid.stamp(turn.squaresOf(turn.myDead), { radius2: turn.settings.attackRadius2 });
  const likelihoodOf = (ant: Ant, end: number): number => {
    if (turn.visible.has(end)) return owners.get(end) === ant.owner ? 1 : 0;
    return killers.has(end) ? killerLikelihood : unseenLikelihood;
  };
  const posteriors = forecasts.map(({ unit, moves, probabilities }: AntForecast): number[] =>
    moves.map(({ end }: EnemyMove, index: number): number => probabilities[index] * likelihoodOf(unit, end)),
  );
  for (let round = 0; round < SINKHORN_ROUNDS; round++) {
    const claims: Map<number, number> = new Map();
    forecasts.forEach(({ moves }: AntForecast, foe: number): void => {
      const posterior = posteriors[foe];
      const total = posterior.reduce((sum: number, share: number): number => sum + share, 0) || 1;
      moves.forEach(({ end }: EnemyMove, index: number): void => {
        posterior[index] /= total;
        claims.set(end, (claims.get(end) ?? 0) + posterior[index]);
      });
    });
    if (round === SINKHORN_ROUNDS - 1) break;
    forecasts.forEach(({ moves }: AntForecast, foe: number): void => {
      moves.forEach(({ end }: EnemyMove, index: number): void => {
        posteriors[foe][index] /= Math.max(1, claims.get(end) ?? 0);
      });
    });
  }
  return posteriors;
}
