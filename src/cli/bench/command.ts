import { cpus } from "node:os";
import { basename } from "node:path";
import type { Command } from "commander";
import { drawChart } from "../../../bench/chart.js";
import { benchmarkOwnSuite } from "../../../bench/own-suite.js";
import { type BenchResults, benchmarkGame } from "../../../bench/run.js";
import type { RecordedGame } from "../../../bench/suite.js";
import { InputError } from "../../core/errors.js";
import { printError, printJson } from "../../io/terminal.js";
import type { Output } from "../../io/whole-file.js";
import type { BotSource } from "../../loader/bot-source.js";
import { gameNames, knownGame, loadGame } from "../../loader/games.js";
import { BENCH_CHART } from "../../outputs/kinds.js";
import { type ForceOption, Outputs } from "../../outputs/outputs.js";
import { readReplayFile } from "../../replay/replay-file.js";
import { forceOption, gameArgument, jsonOption, wholeNumber } from "../shared/options.js";
import { guardAgainstStrayOutput } from "../shared/stray-output.js";
import { printBenchResults } from "./report.js";

interface BenchFlags extends ForceOption {
  readonly sizes?: readonly number[];
  readonly filter: string;
  readonly time: number;
  readonly replay?: readonly string[];
  readonly peer?: readonly string[];
  readonly suite?: string;
  readonly chart?: string;
  readonly json?: boolean;
}

const DEFAULT_SIZES: readonly number[] = [100, 300, 1000, 10_000];
const MAX_SIZE = 1_000_000;

export function define(command: Command): void {
  const parseSizes = (text: string): number[] => text.split(",").map(wholeNumber(2, MAX_SIZE));
  command
    .addArgument(gameArgument().argOptional())
    .option("--sizes <list>", `fleet sizes (default: ${DEFAULT_SIZES})`, parseSizes)
    .option("--filter <text>", 'only the cases with this in their name; "pipe" is one', "")
    .option("--time <ms>", "how long to time each backend of each case", wholeNumber(1, 600_000), 200)
    .option("--replay <file...>", "recorded games to use (default: one between bundled bots)")
    .option("--peer <command...>", "other bots to time through the pipe")
    .option("--suite <file>", "time the cases of your own module, in place of the kit's")
    .option("--chart <file>", "write an SVG chart of time against size")
    .addOption(forceOption())
    .addOption(jsonOption())
    .action((game: string | undefined, flags: BenchFlags): Promise<void> => bench(game, flags));
}

async function bench(gameName: string | undefined, flags: BenchFlags): Promise<void> {
  const { sizes = DEFAULT_SIZES, filter, time: timeMs, peer: peers = [] } = flags;
  if (peers.length > 0 && gameName === undefined) throw new InputError("--peer: name the game that it plays");
  const chart = await claimChart(flags);
  const recordings: RecordedGame[] = [];
  for (const file of flags.replay ?? []) {
    const opened = await readReplayFile(file);
    if (gameName !== undefined && opened.game.name !== knownGame(gameName)) {
      throw new InputError(`${file}: is a replay of ${opened.game.name}, not of ${gameName}`);
    }
    recordings.push({ name: basename(file), ...opened });
  }

  const all: BenchResults = { cases: [], pipe: [] };
  const options = { sizes, filter, timeMs, recordings, peers };
  const keep = (title: string, results: BenchResults): void => {
    all.cases.push(...results.cases);
    all.pipe.push(...results.pipe);
    if (!flags.json) printBenchResults(title, results);
  };
  if (flags.suite !== undefined) {
    guardAgainstStrayOutput();
    keep(flags.suite, await benchmarkOwnSuite(flags.suite, options));
  } else {
    for (const name of gameName === undefined ? gameNames() : [gameName]) {
      const game = await loadGame(name);
      const results = await benchmarkGame(game, options);
      keep(game.title, results);
      if (flags.sizes !== undefined && results.missingSizes.length > 0) {
        printError(
          `halyard: --sizes: ${game.title} has no scene of ${results.missingSizes.join(" or ")} ${game.units}`,
        );
      }
    }
  }
  if (all.cases.length + all.pipe.length === 0) throw new InputError(`--filter: no case matches "${filter}"`);
  if (flags.json) printJson({ node: process.version, cpu: cpus()[0]?.model ?? null, ...all });
  chart?.write(drawChart(all.cases));
}

async function claimChart({
  chart,
  force,
  replay = [],
  peer = [],
  suite,
}: BenchFlags): Promise<Output | null> {
  if (chart === undefined) return null;
  const bots = peer.map((command: string): BotSource => ({ kind: "command", name: command, command }));
  if (suite !== undefined) bots.push({ kind: "module", name: suite, path: suite, code: "" });
  return new Outputs({ force, bots, inputs: replay }).claim(chart, BENCH_CHART);
}
