import { availableParallelism, constants } from "node:os";
import { LocalPool } from "../../../arena/pool/local-pool.js";
import { printable } from "../../../core/text.js";
import { printError } from "../../../io/terminal.js";

export { parseQueueUrl } from "../../../arena/queue/address.js";

const REGISTRY_URL: string = new URL("../../games/registry.js", import.meta.url).href;

export function notify(text: string): void {
  printError(`halyard: ${printable(text)}`);
}

export function openLocalPool(workers: number): LocalPool {
  const cores = availableParallelism();
  if (workers > cores) {
    notify(
      `warning: ${workers} bots will think at once on ${cores} core(s), which slows turns and can cause timeouts`,
    );
  }
  return new LocalPool(REGISTRY_URL, workers, notify);
}

/** Aborts on Ctrl-C or SIGTERM, with the shell's exit status as its reason. A second Ctrl-C ends the process. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"] as const) {
    process.once(name, (): void => controller.abort(128 + constants.signals[name]));
  }
  return controller.signal;
}
