import { isDeepStrictEqual } from "node:util";
import { InputError } from "../../core/errors.js";
import { mixSeed } from "../../core/random.js";
import { type Contender, hasChanged } from "../contender.js";
import type { GameRecord, ResultsRecord, StageRecord } from "../results/format.js";
import { seatingOf } from "../rounds.js";
import { type Fixture, playStage, type Run, type Stage } from "../run.js";
import { drawPairings } from "./pairings.js";
import { contenderOf, enter, rosterOf } from "./roster.js";
import { type LadderRow, Standings } from "./standings.js";

export interface LadderOptions {
  /** The bots on the command line, whether or not the ladder has them. */
  readonly named: readonly Contender[];
  /** Leave the ladder's other bots out of this run's games. */
  readonly only: boolean;
  readonly seats: number;
  /** A whole number of rounds, or 0. */
  readonly games: number;
  readonly seed?: number;
}

export interface LadderResult {
  /** Of all runs. */
  readonly games: number;
  readonly bots: readonly LadderRow[];
}

/** Plays one more stage, or the rest of the last one if this same call was interrupted. */
export async function playLadder(run: Run, options: LadderOptions): Promise<LadderResult> {
  const { results } = run;
  const named: number[] = [];
  for (const bot of options.named) named.push(await enter(run, bot));
  const bots = rosterOf(results).map(contenderOf);
  if (bots.length === 0) throw new InputError(`${results.path}: there is no ladder here yet; name its bots`);

  const stages = results.notes.filter((note: ResultsRecord): note is StageRecord => note.kind === "stage");
  const plan = options.games === 0 ? null : planStage(run, options, bots, named);
  const isResumed =
    isDeepStrictEqual(stages.at(-1), plan) && results.countGames(stages.length - 1) < options.games;
  const number = stages.length - Number(isResumed);
  const standings = standingsBefore(run, number, bots);
  if (plan !== null) {
    if (!isResumed) results.append(plan);
    await playStage(run, ladderStage(number, plan, options.seats, bots, standings));
  }
  return { games: standings.games, bots: standings.rows() };
}

function planStage(
  run: Run,
  options: LadderOptions,
  bots: readonly Contender[],
  named: number[],
): StageRecord {
  const pool = [...bots.keys()].filter((bot: number): boolean => {
    if (options.only && !named.includes(bot)) return false;
    if (!hasChanged(bots[bot])) return true;
    run.notify(`"${bots[bot].name}" is no longer on disk as it was, so it keeps its rating and sits out`);
    return false;
  });
  if (pool.length < options.seats) {
    throw new InputError(`games of ${options.seats} players need as many different bots, not ${pool.length}`);
  }
  return { kind: "stage", seed: options.seed ?? run.results.seed, games: options.games, pool };
}

function standingsBefore({ results }: Run, stageCount: number, bots: readonly Contender[]): Standings {
  const standings = new Standings(bots.map(({ name }: Contender): string => name));
  for (let stage = 0; stage < stageCount; stage++) {
    const games = [...results.takeGames(stage).values()];
    for (const game of games.sort((one: GameRecord, other: GameRecord): number => one.index - other.index)) {
      if (Math.max(...game.lineup) >= bots.length)
        throw new InputError(`${results.path}: a bot's line is missing`);
      standings.add(game);
    }
  }
  return standings;
}

function ladderStage(
  number: number,
  { seed, games, pool }: StageRecord,
  seats: number,
  bots: readonly Contender[],
  standings: Standings,
): Stage {
  const pairings = drawPairings(pool, seats, standings.meetings(), mixSeed(seed, number));
  let roundsDrawn = 0;
  let table: number[] = [];
  return {
    number,
    games,
    fixture(index: number): Fixture {
      for (; roundsDrawn * seats <= index; roundsDrawn++) table = pairings.next().value;
      return { ...seatingOf(seed, number, index, table), bots };
    },
    absorb: (record: GameRecord): void => standings.add(record),
    status: (): string => `${standings.rows()[0].name} leads`,
  };
}
