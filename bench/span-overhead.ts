// What profiling costs a bot that is not being profiled: `node dist/bench/span-overhead.js`.
// The cost is far below the noise of timing whole turns twice, so it is the spans of a turn times the cost of one.

import { KERNEL_SPAN_PREFIX } from "../src/backend/select-backend.js";
import { noSpan, type Span } from "../src/core/tools.js";
import { printTable } from "../src/io/terminal.js";
import { gameNames, loadGame } from "../src/loader/games.js";
import { loadBot } from "../src/loader/load-bot.js";
import { BotRunner } from "../src/runtime/bot-runner.js";
import { discoverBenchmarks } from "./discover.js";
import { measure } from "./measure.js";
import { recordGame } from "./recordings.js";
import { recordedTurnsCase } from "./whole-turns.js";

const TIME_MS = 300;
const SPANS_PER_CALL = 1000;

/** Each closure escapes, so that the compiler cannot remove it. */
function microsecondsPerSpan(): number {
  const kept: (() => number)[] = [];
  const spans = (): void => {
    for (let index = 0; index < SPANS_PER_CALL; index++) {
      kept[index] = (): number => index;
      noSpan("span", kept[index]);
    }
  };
  const variants = (): Record<string, () => void> => ({ spans });
  return measure("", { name: "", scene: "", jobs: SPANS_PER_CALL, variants }, TIME_MS).microseconds.spans;
}

async function overheadRow(name: string, spanMicroseconds: number): Promise<string[]> {
  const game = await loadGame(name);
  const { lineUp = [] } = await discoverBenchmarks(name);
  const recording = await recordGame(game, lineUp);
  const bot = await loadBot(name, { kind: "bundled", name: lineUp[0] });
  let spans = 0;
  let turns = 0;
  const counting: Span = <T>(spanName: string, work: () => T): T => {
    // Kernels are wrapped in spans only for a profiler.
    if (!spanName.startsWith(KERNEL_SPAN_PREFIX)) spans++;
    return work();
  };
  const runner = new BotRunner(bot, { span: counting, timeLimits: false });
  for (const { prompt } of recording.replay.exchanges(0)) {
    runner.answer(prompt.message());
    turns++;
  }
  const turnMicroseconds = measure(name, recordedTurnsCase(bot, recording), TIME_MS).microseconds.wasm;
  const share = ((spans / turns) * spanMicroseconds) / turnMicroseconds;
  const figures = [
    (spans / turns).toFixed(1),
    (spanMicroseconds * 1000).toFixed(1),
    turnMicroseconds.toFixed(0),
  ];
  return [name, bot.name, ...figures, `${(share * 100).toFixed(3)}%`];
}

const spanMicroseconds: number = microsecondsPerSpan();
const rows: string[][] = [];
for (const name of gameNames()) rows.push(await overheadRow(name, spanMicroseconds));
printTable(["game", "bot", "spans a turn", "ns a span", "µs a turn", "overhead"], rows);
