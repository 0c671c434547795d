import { isDeepStrictEqual } from "node:util";
import { InputError } from "../../core/errors.js";
import type { Contender } from "../contender.js";
import type { Note, StageRecord } from "../results/format.js";
import { playStage, type Run } from "../run.js";
import { changeIn } from "../same-bot.js";
import { defaultPlan, type Ladder, LadderStage } from "./ladder-stage.js";
import { contenderOf, Roster } from "./roster.js";
import { type LadderRow, Standings } from "./standings.js";
import { tryOut } from "./try-out.js";

export interface LadderPlan {
  /** The bots on the command line, whether or not the ladder has them. */
  readonly named: readonly Contender[];
  /** Leave the ladder's other bots out of this run's games. */
  readonly only: boolean;
  /** Names in the table. */
  readonly retire: readonly string[];
  readonly restore: readonly string[];
  readonly seats: number;
  /** A whole number of rounds, or 0. Left out, it depends on how soon the newcomers are placed. */
  readonly games?: number;
  readonly seed?: number;
}

export interface LadderResult {
  /** Of all runs. */
  readonly games: number;
  readonly bots: readonly LadderRow[];
}

/** Plays one more stage, or the rest of the last one if this same call was interrupted. */
export function playLadder(run: Run, options: LadderPlan): Promise<LadderResult> {
  return new LadderCall(run, options).finish();
}

class LadderCall {
  private readonly run: Run;
  private readonly options: LadderPlan;
  private readonly roster: Roster;
  private readonly standings: Standings;
  private readonly ladder: Ladder;
  private readonly stages: readonly StageRecord[];
  /** How many of `stages` are in the standings. */
  private counted: number = 0;

  constructor(run: Run, options: LadderPlan) {
    this.run = run;
    this.options = options;
    this.roster = new Roster(run);
    this.standings = new Standings(options.seats);
    this.ladder = {
      seats: options.seats,
      bots: this.roster.bots,
      standings: this.standings,
      notify: run.notify,
    };
    this.stages = run.results.notes.filter((note: Note): note is StageRecord => note.kind === "stage");
    for (const { name } of this.roster.bots) this.standings.addBot(name);
  }

  async finish(): Promise<LadderResult> {
    const { run, roster, standings, stages } = this;
    // The last stage stays apart while this call may turn out to be the rest of it.
    const isLastShort = run.results.countGames(stages.length - 1) < (stages.at(-1)?.games ?? 0);
    this.countStages(stages.length - Number(isLastShort));
    const named = await this.updateRoster();
    if (named !== null && this.options.games !== 0) await this.play(this.poolOf(named));
    this.countStages(stages.length);
    return { games: standings.games, bots: standings.rows(roster.retired) };
  }

  /** The numbers of the bots named, or null if the run was stopped. A refusal stores nothing. */
  private async updateRoster(): Promise<number[] | null> {
    const { run, roster, standings, options } = this;
    if (roster.bots.length + options.named.length === 0) {
      throw new InputError(`${run.results.path}: there is no ladder here yet; name its bots`);
    }
    const retiring = options.retire.map((name) => roster.numberOf(name));
    const named = options.restore.map((name) => roster.numberOf(name));
    const strangers = new Map<string, Contender>();
    for (const bot of options.named) {
      // One that never started has to show that it does now, and then begins afresh.
      const known = roster.entriesOf(bot).find((number) => !standings.neverStarted(number));
      if (known === undefined) strangers.set(bot.name, bot);
      else named.push(known);
    }
    const records = await Promise.all([...strangers.values()].map((bot) => roster.recordOf(bot)));
    const candidates = records.map((record) => contenderOf({ ...record, name: record.argument }));
    const others = [...roster.bots.keys()]
      .filter((bot) => !roster.retired.has(bot) && !standings.neverStarted(bot))
      .map((bot) => roster.bots[bot]);
    if (!(await tryOut(run, options.seats, candidates, others))) return null;

    for (const record of records) {
      named.push(roster.add(record));
      standings.addBot(record.name);
    }
    for (const bot of [...named, ...retiring]) roster.setRetired(bot, retiring.includes(bot));
    return named;
  }

  private poolOf(named: readonly number[]): number[] {
    const { run, roster, options } = this;
    return [...roster.bots.keys()].filter((bot: number): boolean => {
      if (roster.retired.has(bot) || (options.only && !named.includes(bot))) return false;
      const change = changeIn(run.results, bot, roster.bots[bot]);
      if (change !== null) run.notify(`"${roster.bots[bot].name}" keeps its rating and sits out: ${change}`);
      return change === null;
    });
  }

  private async play(pool: readonly number[]): Promise<void> {
    const { run, ladder, stages } = this;
    if (this.counted < stages.length && isDeepStrictEqual(stages.at(-1), this.plan(pool))) {
      await playStage(run, new LadderStage(ladder, this.counted, stages[this.counted++]));
      if (run.meter.played > 0 || run.signal.aborted) return;
      // It had ended short of its limit, and was not interrupted.
      run.meter.resumed = 0;
    }
    this.countStages(stages.length);
    const plan = this.plan(pool);
    for (const bot of pool.filter((bot) => !plan.pool.includes(bot))) {
      run.notify(`"${ladder.bots[bot].name}" has never started, so it sits out; --retire it to hear no more`);
    }
    if (plan.pool.length < ladder.seats) {
      const needed = `games of ${ladder.seats} players need as many different bots`;
      throw new InputError(`${needed}, not ${plan.pool.length}`);
    }
    run.results.append(plan);
    await playStage(run, new LadderStage(ladder, stages.length, plan));
  }

  private plan(candidates: readonly number[]): StageRecord {
    const { games, seed = this.run.results.seed } = this.options;
    const pool = candidates.filter((bot) => !this.standings.neverStarted(bot));
    return {
      kind: "stage",
      seed,
      ...(games === undefined ? defaultPlan(this.ladder, pool) : { games }),
      pool,
    };
  }

  private countStages(count: number): void {
    const { results } = this.run;
    for (; this.counted < count; this.counted++) {
      const games = [...results.takeGames(this.counted).values()];
      for (const game of games.sort((one, other) => one.index - other.index)) {
        if (Math.max(...game.lineup) >= this.roster.bots.length)
          throw new InputError(`${results.path}: a bot's line is missing`);
        this.standings.add(game);
      }
    }
  }
}
