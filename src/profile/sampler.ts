// The process of a module whose stacks are sampled. It has no spans, which would clutter them.
import { type Profiler, Session } from "node:inspector";
import { setFlagsFromString } from "node:v8";
import type { Bot } from "../core/bot.js";
import { noSpan } from "../core/tools.js";
import { hostModule } from "../match/seats/module-host.js";
import { SAMPLE_INTERVAL_MS } from "./samples.js";

export interface Recording {
  readonly profile: Profiler.Profile;
  /** From turn 1 on, in microseconds on the profile's clock. */
  readonly turns: readonly (readonly [start: number, end: number])[];
}

/** V8 charges inlined code to its caller, so only functions this small, such as getters, may be inlined. */
const MAX_INLINED_BYTECODES = 27;

const session: Session = new Session();
const turns: [start: number, end: number][] = [];
/** The profiler's start lies between these two readings of our clock. */
let started: [before: number, after: number] | null = null;

function microseconds(): number {
  return Number(process.hrtime.bigint()) / 1000;
}

function measure(turn: () => void): void {
  const start = microseconds();
  turn();
  if (started !== null) {
    turns.push([start, microseconds()]);
    return;
  }
  const before = microseconds();
  session.post("Profiler.start");
  started = [before, microseconds()];
}

function finish(): Recording {
  let profile!: Profiler.Profile;
  // A session on its own thread answers before `post` returns.
  session.post("Profiler.stop", (error: Error | null, result: Profiler.StopReturnType): void => {
    if (error) throw error;
    profile = result.profile;
  });
  const [before, after] = started as [number, number];
  // Node and V8 read the same clock on Linux, but not on every system.
  const offset = profile.startTime >= before && profile.startTime <= after ? 0 : profile.startTime - before;
  return { profile, turns: turns.map(([start, end]) => [start + offset, end + offset]) };
}

setFlagsFromString(`--max-inlined-bytecode-size=${MAX_INLINED_BYTECODES}`);
session.connect();
session.post("Profiler.enable");
session.post("Profiler.setSamplingInterval", { interval: SAMPLE_INTERVAL_MS * 1000 });
hostModule({ attach: (bot: Bot): Bot => bot, measure, finish, span: noSpan });
