import type { Profiler, Runtime } from "node:inspector";
import { pathToFileURL } from "node:url";
import { type Frame, SAMPLE_INTERVAL_MS, type Samples, type Stack } from "./samples.js";

const ROOT: Frame = { name: "(root)", file: null, line: null };
const ROOT_ID = 1;

/** V8's own format, which DevTools and speedscope open. The turns follow one another without a gap. */
export function makeCpuProfile({ frames, stacks, turns }: Samples): string {
  const idOf = (stack: number): number => ROOT_ID + 1 + stack;
  const nodes = [ROOT, ...stacks.map(({ frame }: Stack): Frame => frames[frame])].map((frame, index) => ({
    id: ROOT_ID + index,
    callFrame: callFrameOf(frame),
    hitCount: 0,
    children: [] as number[],
  }));
  for (const [index, { caller }] of stacks.entries()) nodes[caller + 1].children.push(idOf(index));

  const samples: number[] = [];
  const timeDeltas: number[] = [];
  let [clockMs, previous] = [0, 0];
  const tick = (stack: number): void => {
    const time = Math.round(clockMs * 1000);
    samples.push(idOf(stack));
    timeDeltas.push(time - previous);
    nodes[stack + 1].hitCount++;
    previous = time;
  };
  for (const [stack, milliseconds] of turns.flat()) {
    // Even ticks, since some readers count them and do not weigh them.
    const count = Math.max(1, Math.round(milliseconds / SAMPLE_INTERVAL_MS));
    for (let index = 0; index < count; index++) {
      tick(stack);
      clockMs += milliseconds / count;
    }
  }
  const endTime = Math.round(clockMs * 1000);
  const profile: Profiler.Profile = { startTime: 0, endTime, nodes, samples, timeDeltas };
  return JSON.stringify({ format: "halyard-cpuprofile", version: 1, ...profile });
}

function callFrameOf({ name, file, line }: Frame): Runtime.CallFrame {
  return {
    functionName: name,
    scriptId: "0",
    url: file === null ? "" : pathToFileURL(file).href,
    lineNumber: (line ?? 0) - 1,
    columnNumber: line === null ? -1 : 0,
  };
}
