import { format } from "node:util";
import { printError, printRawError } from "../../io/terminal.js";
import { divertOutput } from "../../runtime/output-guard.js";

/** For commands that may run a user's code on their own thread: what it prints or throws from a timer must not spoil the report. */
export function guardAgainstStrayOutput(): void {
  divertOutput(printRawError);
  process.on("uncaughtException", (error: unknown): void => printError(format(error)));
}
