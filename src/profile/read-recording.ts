import type { Profiler } from "node:inspector";
import type { Locator } from "./locator.js";
import type { Recording } from "./sampler.js";
import {
  type Frame,
  GARBAGE_COLLECTOR,
  NO_CALLER,
  RUNTIME,
  type Sample,
  type Samples,
  type Stack,
} from "./samples.js";

/** V8's profile in the author's terms, cut into turns. What ran between turns is dropped. */
export function readRecording({ profile, turns }: Recording, locator: Locator): Samples {
  const table = new StackTable(profile.nodes, locator);
  let clock = profile.startTime;
  const ticks = (profile.timeDeltas ?? [])
    .map((delta: number, index: number): Tick => {
      clock += delta;
      return { time: clock, node: profile.samples?.[index] as number };
    })
    .sort((one: Tick, other: Tick): number => one.time - other.time);

  let next = 0;
  const sampled = turns.map(([start, end]): Sample[] => {
    while (next < ticks.length && ticks[next].time < start) next++;
    const first = next;
    while (next < ticks.length && ticks[next].time <= end) next++;
    return weigh(ticks.slice(first, next), start, end, table);
  });
  return { frames: table.frames, stacks: table.stacks, turns: sampled };
}

interface Tick {
  readonly time: number;
  readonly node: number;
}

/** Ticks come unevenly, so each stands for the part of the turn that is nearer to it than to another. */
function weigh(ticks: readonly Tick[], start: number, end: number, table: StackTable): Sample[] {
  const samples: [stack: number, milliseconds: number][] = [];
  let from = start;
  for (const [index, { time, node }] of ticks.entries()) {
    const to = index + 1 < ticks.length ? (time + ticks[index + 1].time) / 2 : end;
    const stack = table.stackOf(node);
    const milliseconds = (to - from) / 1000;
    from = to;
    if (stack === null) continue;
    if (samples.at(-1)?.[0] !== stack) samples.push([stack, 0]);
    samples[samples.length - 1][1] += milliseconds;
  }
  return samples;
}

/** Merges V8's call tree: a frame that the locator hides becomes part of its caller. */
class StackTable {
  readonly frames: Frame[] = [];
  readonly stacks: Stack[] = [];
  private readonly frameIndexes: Map<string, number> = new Map();
  private readonly stackIndexes: Map<string, number> = new Map();
  private readonly stacksByNode: Map<number, number> = new Map();
  private readonly nodes: Map<number, Profiler.ProfileNode> = new Map();
  private readonly parents: Map<number, number> = new Map();
  private readonly locator: Locator;
  private readonly runtime: number;

  constructor(nodes: readonly Profiler.ProfileNode[], locator: Locator) {
    this.locator = locator;
    for (const node of nodes) {
      this.nodes.set(node.id, node);
      for (const child of node.children ?? []) this.parents.set(child, node.id);
    }
    this.runtime = this.intern({ name: RUNTIME, file: null, line: null }, NO_CALLER);
    // It has its row even in a run that never collects.
    this.intern({ name: GARBAGE_COLLECTOR, file: null, line: null }, NO_CALLER);
  }

  /** Null while the deadline's timer is set: on a busy machine, the wait for its thread would bury every function. */
  stackOf(node: number): number | null {
    const stack = this.visibleStackOf(node);
    if (stack !== NO_CALLER) return stack;
    return this.nodes.get(node)?.callFrame.functionName === "runInContext" ? null : this.runtime;
  }

  private visibleStackOf(node: number | undefined): number {
    if (node === undefined) return NO_CALLER;
    const known = this.stacksByNode.get(node);
    if (known !== undefined) return known;
    const caller = this.visibleStackOf(this.parents.get(node));
    const frame = this.locator.locate((this.nodes.get(node) as Profiler.ProfileNode).callFrame);
    const stack = frame === null ? caller : this.intern(frame, caller);
    this.stacksByNode.set(node, stack);
    return stack;
  }

  private intern(called: Frame, caller: number): number {
    const frame = indexIn(this.frames, this.frameIndexes, called);
    return indexIn(this.stacks, this.stackIndexes, { frame, caller });
  }
}

function indexIn<Item>(items: Item[], indexes: Map<string, number>, item: Item): number {
  const key = JSON.stringify(item);
  const index = indexes.get(key) ?? items.push(item) - 1;
  indexes.set(key, index);
  return index;
}
