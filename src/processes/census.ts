// Which processes a child has started, and what they are doing. Linux's /proc tells; elsewhere the lists are empty.
import { readdirSync, readFileSync } from "node:fs";

/** Lists the marks of the families that a process belongs to. It is inherited even through `setsid`. */
export const FAMILY_VARIABLE = "HALYARD_FAMILY";

export interface Lineage {
  /** The first process, which leads a session and a process group. */
  readonly leader: number;
  readonly mark: string;
}

export interface ThreadTimes {
  readonly id: string;
  /** R for running or ready to, S asleep, T stopped, D held by a disk. */
  readonly state: string;
  readonly ranMs: number;
  /** Ready to run, with no core free. */
  readonly queuedMs: number;
}

/** Passes that find nothing new end the killing; this only bounds a fork bomb. */
const MAX_KILL_PASSES = 100;
/** Far less than the system takes to use a process's number again. */
const LISTING_LIFE_MS = 20;

let listing: { readonly ids: string[]; readonly atMs: number } = { ids: [], atMs: -Infinity };

export function listProcesses(): string[] {
  const ids = list("/proc").filter((name: string): boolean => /^\d+$/.test(name));
  listing = { ids, atMs: performance.now() };
  return ids;
}

/** Processes that a family which starts now cannot include. The listing that ended the last family will do. */
export function listStrangers(): Set<string> {
  return new Set(performance.now() - listing.atMs < LISTING_LIFE_MS ? listing.ids : listProcesses());
}

/** The living processes of a family. `strangers` are known not to be among them. */
export function membersOf({ leader, mark }: Lineage, strangers?: ReadonlySet<string>): Set<string> {
  const members = new Set<string>();
  const children = new Map<string, string[]>();
  for (const id of listProcesses()) {
    if (strangers?.has(id)) continue;
    const [state, parent, , session] = statusOf(`/proc/${id}`);
    if (state === "" || state === "Z") continue;
    if (Number(session) === leader || read(`/proc/${id}/environ`).includes(mark)) members.add(id);
    else children.set(parent, [...(children.get(parent) ?? []), id]);
  }
  for (const id of members) for (const child of children.get(id) ?? []) members.add(child);
  return members;
}

export function killFamily(lineage: Lineage, strangers?: ReadonlySet<string>): void {
  const killed = new Set<string>();
  for (let pass = 0; pass < MAX_KILL_PASSES; pass++) {
    const fresh = [...membersOf(lineage, strangers)].filter((id: string): boolean => !killed.has(id));
    if (fresh.length === 0) break;
    for (const id of fresh) {
      killed.add(id);
      signalProcess(Number(id), "SIGKILL");
    }
  }
  signalProcess(-lineage.leader, "SIGKILL");
}

/** False if it has gone, or if this system has no process groups. */
export function signalProcess(id: number, signal: NodeJS.Signals): boolean {
  try {
    return process.kill(id, signal);
  } catch {
    return false;
  }
}

export function threadsOf(processId: string): ThreadTimes[] {
  return list(`/proc/${processId}/task`).map((id: string): ThreadTimes => {
    const folder = `/proc/${processId}/task/${id}`;
    const [ranNs, queuedNs = 0] = read(`${folder}/schedstat`).split(" ").map(Number);
    return { id, state: statusOf(folder)[0], ranMs: ranNs / 1e6, queuedMs: queuedNs / 1e6 };
  });
}

/** For how long this thread has run or waited for a core, and so could not listen. */
export function ownBusyMs(): number {
  const [ranNs, queuedNs = 0] = read("/proc/thread-self/schedstat").split(" ").map(Number);
  return (ranNs + queuedNs) / 1e6;
}

/** The fields of `stat` after the program's name, which may itself hold spaces and brackets. */
function statusOf(folder: string): string[] {
  const text = read(`${folder}/stat`);
  return text.slice(text.lastIndexOf(")") + 2).split(" ");
}

function list(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** A process may end at any moment, or belong to another user. */
function read(file: string): string {
  try {
    return readFileSync(file, "latin1");
  } catch {
    return "";
  }
}
