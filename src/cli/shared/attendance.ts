// What a long command shows and listens to while its library call runs.

import { constants } from "node:os";
import cliProgress, { type Options, Presets, SingleBar } from "cli-progress";
import type { Progress, RunOptions } from "../../arena/options.js";
import { printable } from "../../core/text.js";
import { print, printError, printJson } from "../../io/terminal.js";

const REFRESH_MS = 100;

const bar: SingleBar = new SingleBar(
  {
    format: "{bar} {value}/{total} {units}, {eta_formatted} left  {status}",
    // Until something has ended, the library's estimate is 0 or a word that it prints as "NFs".
    formatTime: (seconds: number, options: Options, step: number): string =>
      seconds > 0 ? cliProgress.Format.TimeFormat(seconds, options, step) : "?",
    barsize: 24,
    etaBuffer: 100,
    clearOnComplete: true,
    // The library's other way is to switch off the terminal's wrapping, which `kill -9` would leave off.
    linewrap: true,
  },
  Presets.shades_classic,
);
let shown: { readonly at: number; readonly done: number } = { at: 0, done: 0 };
let stoppedWith: number | undefined;

export function attendance(): Required<Pick<RunOptions, "signal" | "notify" | "onProgress">> {
  return {
    signal: stopSignal(),
    notify,
    onProgress: (progress: Progress): void => showProgress("games", progress),
  };
}

export function notify(text: string): void {
  bar.stop();
  printError(`halyard: ${printable(text)}`);
}

/** One line on stderr, if that is a terminal. */
export function showProgress(units: string, progress: Progress): void {
  const { done, total } = progress;
  const isSameWork = bar.isActive && total === bar.getTotal() && done >= shown.done;
  if (!process.stderr.isTTY || (isSameWork && performance.now() - shown.at < REFRESH_MS)) return;
  const payload = { units, status: printable(progress.status) };
  if (isSameWork) bar.update(done, payload);
  else {
    bar.stop();
    bar.start(total, done, payload);
  }
  shown = { at: performance.now(), done };
}

/** Until there is more to show. */
export function clearProgress(): void {
  bar.stop();
}

/** Aborts on Ctrl-C or SIGTERM, with the shell's exit status as its reason. A second Ctrl-C ends the process. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"] as const) {
    process.once(name, (): void => {
      stoppedWith = 128 + constants.signals[name];
      controller.abort(stoppedWith);
    });
  }
  return controller.signal;
}

/** Waits for a library call, and prints its report in the chosen form. */
export async function report<Report extends object>(
  json: boolean | undefined,
  call: Promise<Report>,
  printText: (report: Report) => void,
): Promise<void> {
  const result = await call.finally(clearProgress);
  const wasStopped = "finished" in result && !result.finished;
  if (wasStopped) process.exitCode = stoppedWith;
  if (json) return printJson(result);
  printText(result);
  if (wasStopped) print("Stopped early. The same command resumes the run.");
}
