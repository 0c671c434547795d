import { Presets, SingleBar } from "cli-progress";
import type { Stage } from "../../../arena/run.js";
import { printable } from "../../../core/text.js";

const REFRESH_MS = 100;

/** One line on stderr, if that is a terminal. */
export class ProgressBar {
  private readonly bar: SingleBar = new SingleBar(
    {
      format: "{bar} {value}/{total} games, {eta_formatted} left  {status}",
      barsize: 24,
      etaBuffer: 100,
      clearOnComplete: true,
      // The library's other way is to switch off the terminal's wrapping, which `kill -9` would leave off.
      linewrap: true,
    },
    Presets.shades_classic,
  );
  private stage: Stage | null = null;
  private shownAt: number = 0;

  show(stage: Stage, games: number): void {
    if (!process.stderr.isTTY || (stage === this.stage && performance.now() - this.shownAt < REFRESH_MS))
      return;
    const payload = { status: printable(stage.status()) };
    if (stage === this.stage) this.bar.update(games, payload);
    else {
      this.clear();
      this.bar.start(stage.games, games, payload);
    }
    this.stage = stage;
    this.shownAt = performance.now();
  }

  /** Until the next `show`. */
  clear(): void {
    this.bar.stop();
    this.stage = null;
  }
}
