import { availableParallelism, constants } from "node:os";
import { LocalPool } from "../../arena/pool/local-pool.js";
import { InputError } from "../../core/errors.js";
import { printable } from "../../core/text.js";
import { printError } from "../output.js";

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
  return new LocalPool(REGISTRY_URL, workers);
}

/** The address is never repeated in a message, since it may hold a password. */
export function parseQueueUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : null;
  if (url?.hostname && /^rediss?:$/.test(url.protocol)) return url;
  throw new InputError("--queue: expected an address such as redis://host:6379");
}

/** Aborts on Ctrl-C or SIGTERM, with the shell's exit status as its reason. A second Ctrl-C ends the process. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"] as const) {
    process.once(name, (): void => controller.abort(128 + constants.signals[name]));
  }
  return controller.signal;
}
