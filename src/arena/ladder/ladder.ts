import * as v from "valibot";
import type { Output } from "../../io/whole-file.js";
import { LADDER_CSV, LADDER_PAGE } from "../../outputs/kinds.js";
import type { Outputs } from "../../outputs/outputs.js";
import { openContest } from "../open-contest.js";
import type { RunOptions } from "../options.js";
import { BOTS, checkOptions, count, MAX_GAMES, MAX_PLAYERS, RUN_OPTIONS } from "../options.js";
import { besideResults, defaultResultsPath } from "../results/paths.js";
import type { Run } from "../run.js";
import type { RunReport } from "../with-run.js";
import { commonSettings, outputsOf, wholeRounds, withRun } from "../with-run.js";
import { ladderHtml } from "./html-report.js";
import type { LadderResult } from "./play-ladder.js";
import { playLadder } from "./play-ladder.js";
import { Roster } from "./roster.js";
import { ladderCsv } from "./table.js";

export interface LadderOptions extends RunOptions {
  /** Bots to add, as on the command line. Those of earlier runs are there already. */
  readonly bots?: readonly string[];
  /** Games to add; 0 only writes the reports. By default it depends on how soon the newcomers are placed. */
  readonly games?: number;
  /** Seats in each game; 2 by default, or the fewest that a referee file allows. */
  readonly players?: number;
  /** Play among `bots`, and let the others rest. */
  readonly only?: boolean;
  /** Names in the table. */
  readonly retire?: readonly string[];
  readonly restore?: readonly string[];
  /** Beside the results by default. */
  readonly csv?: string;
  readonly html?: string;
}

export interface LadderReport extends LadderResult, RunReport {
  readonly csv: string;
  readonly html: string;
}

export const LADDER_OPTIONS: v.ObjectEntries = {
  ...RUN_OPTIONS,
  bots: BOTS,
  games: count(0, MAX_GAMES),
  players: count(2, MAX_PLAYERS),
  only: v.boolean(),
  retire: BOTS,
  restore: BOTS,
  csv: v.string(),
  html: v.string(),
};

/** Adds games to a pool of bots, and writes their ratings. */
export async function ladder(options: LadderOptions): Promise<LadderReport> {
  checkOptions(options, {}, LADDER_OPTIONS);
  const { bots = [], only = false, retire = [], restore = [], seed } = options;
  const contest = await openContest(options);
  const { conditions } = contest;
  const { players: seats = contest.usualSeats } = options;
  contest.checkSeats(seats);
  const named = await contest.resolveBots(bots);
  const onlyRetires = retire.length > 0 && named.length + restore.length === 0;
  const wanted = options.games ?? (onlyRetires ? 0 : undefined);
  const games = wanted === undefined ? undefined : wholeRounds(wanted, seats, options);
  const path = options.results ?? defaultResultsPath(["ladder", conditions.game, `${seats}p`]);
  const { csv = besideResults(path, ".csv"), html = besideResults(path, ".html") } = options;
  const claimReports = async (outputs: Outputs): Promise<Output[]> => [
    await outputs.claim(csv, LADDER_CSV),
    await outputs.claim(html, LADDER_PAGE),
  ];
  const outputs = outputsOf(options, named, conditions);
  const [table, page] = await claimReports(outputs);

  const settings = { ...commonSettings("ladder", conditions), "--players": seats };
  const report = await withRun(
    conditions,
    options,
    { path, settings, seed: null, outputs },
    async (run: Run): Promise<LadderResult> => {
      // The files of the ladder's own commands are inputs too.
      const commands = new Roster(run).bots.filter(({ source }) => source.kind === "command");
      await claimReports(outputsOf(options, commands, conditions));
      return playLadder(run, { named, only, retire, restore, seats, games, seed });
    },
  );
  table.write(ladderCsv(report.bots));
  page.write(ladderHtml(contest.title, report));
  return { ...report, seed: seed ?? report.seed, csv, html };
}
