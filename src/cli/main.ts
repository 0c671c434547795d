#!/usr/bin/env node
import { flushOutput } from "../io/terminal.js";
import { runCommandLine } from "./program.js";

const status: number = await runCommandLine(process.argv.slice(2));
await flushOutput();
// A bot module may have left timers running.
process.exit(status);
