import { Presets, SingleBar } from "cli-progress";
import type { GamesProgress } from "../../learn/steps/session.js";
import type { TrainingProgress } from "../../learn/training/train.js";

const bar: SingleBar = new SingleBar(
  { format: "{bar} {value}/{total} {status}", barsize: 24, clearOnComplete: true, linewrap: true },
  Presets.shades_classic,
);

function show(done: number, total: number, status: string): void {
  if (!process.stderr.isTTY) return;
  if (!bar.isActive) bar.start(total, done, { status });
  bar.setTotal(total);
  bar.update(done, { status });
}

/** One line on stderr, if that is a terminal. */
export const progress = {
  showGames: ({ done, total, status }: GamesProgress): void => show(done, total, `games, ${status}`),
  showTraining: ({ rowsDone, rowsInAll, epoch, loss }: TrainingProgress): void =>
    show(rowsDone, rowsInAll, `rows, epoch ${epoch}, loss ${loss.toFixed(4)}`),
  /** Until there is more to show. */
  clear: (): void => bar.stop(),
} as const;
