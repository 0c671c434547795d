import { cpus } from "node:os";
import { basename } from "node:path";
import type { Command } from "commander";
import { drawChart, drawJourneys } from "../../../bench/chart.js";
import type { JourneyMeasurement } from "../../../bench/journeys.js";
import { benchmarkOwnSuite } from "../../../bench/own-suite.js";
import { type BenchResults, benchmarkGame, type GameResults } from "../../../bench/run.js";
import type { RecordedGame } from "../../../bench/suite.js";
import { InputError } from "../../core/errors.js";
import { printError, printJson } from "../../io/terminal.js";
import type { BotSource } from "../../loader/bot-source.js";
import { gameNames, knownGame, loadGame } from "../../loader/games.js";
import { resolveBot } from "../../loader/resolve-bot.js";
import { BENCH_CHART } from "../../outputs/kinds.js";
import { type ForceOption, Outputs } from "../../outputs/outputs.js";
import { readReplayFile } from "../../replay/replay-file.js";
import { forceOption, gameArgument, jsonOption, wholeNumber } from "../shared/options.js";
import { guardAgainstStrayOutput } from "../shared/stray-output.js";
import { type JourneyFlags, planJourneys } from "./journeys.js";
import { printBenchResults, printJourneys } from "./report.js";

interface BenchFlags extends ForceOption, JourneyFlags {
  readonly time: number;
  readonly replay?: readonly string[];
  readonly peer?: readonly string[];
  readonly navigator?: readonly string[];
  readonly suite?: string;
  readonly chart?: string;
  readonly json?: boolean;
}

const DEFAULT_SIZES: readonly number[] = [100, 300, 1000, 10_000];
const NO_RESULTS: GameResults = { cases: [], pipe: [], missingSizes: [] };
const MAX_TURNS = 10_000;
const MAX_SIZE = 1_000_000;

export function define(command: Command): void {
  const parseSizes = (text: string): number[] => text.split(",").map(wholeNumber(2, MAX_SIZE));
  command
    .addArgument(gameArgument().argOptional())
    .option("--sizes <list>", `fleet sizes (default: ${DEFAULT_SIZES})`, parseSizes)
    .option("--filter <text>", 'only the cases with this in their name; "pipe" and "journey" are two', "")
    .option("--time <ms>", "how long to time each backend of each case", wholeNumber(1, 600_000), 200)
    .option("--replay <file...>", "recorded games to use (default: one between bundled bots)")
    .option("--peer <command...>", "other bots to time through the pipe")
    .option("--navigator <module or command...>", "other navigators to fly the journeys")
    .option(
      "--max-turns <count>",
      "end each journey after this turn at the latest",
      wholeNumber(1, MAX_TURNS),
      600,
    )
    .option("--replay-dir <folder>", "write each journey there, as a replay for the viewer")
    .option("--suite <file>", "time the cases of your own module, in place of the kit's")
    .option("--chart <file>", "write an SVG chart of time against size, or of the journeys if only they run")
    .addOption(forceOption())
    .addOption(jsonOption())
    .action((game: string | undefined, flags: BenchFlags): Promise<void> => bench(game, flags));
}

async function bench(gameName: string | undefined, flags: BenchFlags): Promise<void> {
  const { sizes = DEFAULT_SIZES, filter, time: timeMs, peer: peers = [] } = flags;
  if (peers.length > 0 && gameName === undefined) throw new InputError("--peer: name the game that it plays");
  const navigators = await resolveNavigators(gameName, flags);
  const outputs = outputsOf(flags, navigators);
  const chart = flags.chart === undefined ? null : await outputs.claim(flags.chart, BENCH_CHART);
  const recordings: RecordedGame[] = [];
  for (const file of flags.replay ?? []) {
    const opened = await readReplayFile(file);
    if (gameName !== undefined && opened.game.name !== knownGame(gameName)) {
      throw new InputError(`${file}: is a replay of ${opened.game.name}, not of ${gameName}`);
    }
    recordings.push({ name: basename(file), ...opened });
  }

  const all: BenchResults = { cases: [], pipe: [] };
  const journeys: JourneyMeasurement[] = [];
  const options = { sizes, filter, timeMs, recordings, peers };
  const keep = (title: string, results: BenchResults): void => {
    all.cases.push(...results.cases);
    all.pipe.push(...results.pipe);
    if (!flags.json) printBenchResults(title, results);
  };
  if (flags.suite !== undefined || navigators.length > 0) guardAgainstStrayOutput();
  if (flags.suite !== undefined) {
    keep(flags.suite, await benchmarkOwnSuite(flags.suite, options));
  } else {
    for (const name of gameName === undefined ? gameNames() : [gameName]) {
      const game = await loadGame(name);
      const flyJourneys = await planJourneys(game, navigators, outputs, flags);
      // The other cases would first play a game to record.
      const results = filter.toLowerCase().startsWith("journey")
        ? NO_RESULTS
        : await benchmarkGame(game, options);
      keep(game.title, results);
      const flown = await flyJourneys();
      journeys.push(...flown);
      if (!flags.json) printJourneys(game, flown);
      if (flags.sizes !== undefined && results.missingSizes.length > 0) {
        printError(
          `halyard: --sizes: ${game.title} has no scene of ${results.missingSizes.join(" or ")} ${game.units}`,
        );
      }
    }
  }
  if (all.cases.length + all.pipe.length + journeys.length === 0) {
    if (filter !== "") throw new InputError(`--filter: no case matches "${filter}"`);
    if (flags.suite !== undefined) throw new InputError(`${flags.suite}: its suite yields no case`);
    throw new InputError(`${gameName}: the kit has no benchmarks for this game; time your own with --suite`);
  }
  if (flags.json) printJson({ node: process.version, cpu: cpus()[0]?.model ?? null, ...all, journeys });
  chart?.write(all.cases.length === 0 && journeys.length > 0 ? drawJourneys(journeys) : drawChart(all.cases));
}

async function resolveNavigators(gameName: string | undefined, flags: BenchFlags): Promise<BotSource[]> {
  const { navigator: navigators = [], replayDir, suite } = flags;
  if (navigators.length === 0 && replayDir === undefined) return [];
  const flag = navigators.length > 0 ? "--navigator" : "--replay-dir";
  if (gameName === undefined) throw new InputError(`${flag}: name the game whose journeys to fly`);
  if (suite !== undefined) throw new InputError(`${flag}: is for journeys, which --suite replaces`);
  const sources: BotSource[] = [];
  for (const argument of navigators) sources.push(await resolveBot(knownGame(gameName), argument));
  return sources;
}

function outputsOf(
  { force, replay = [], peer = [], suite }: BenchFlags,
  navigators: readonly BotSource[],
): Outputs {
  const bots = peer.map((command: string): BotSource => ({ kind: "command", name: command, command }));
  if (suite !== undefined) bots.push({ kind: "module", name: suite, path: suite, code: "" });
  return new Outputs({ force, bots: [...bots, ...navigators], inputs: replay });
}
