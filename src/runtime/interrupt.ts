import { createContext, Script } from "node:vm";

const slot: { work: (() => void) | null } = createContext({ work: null }) as { work: null };
const callWork: Script = new Script("work()", { filename: "halyard:deadline" });

/** Runs `work`, stopping it after `limitMs` even inside an endless loop. False if it had to be stopped. */
export function runWithin(limitMs: number, work: () => void): boolean {
  if (limitMs === Number.POSITIVE_INFINITY) {
    work();
    return true;
  }
  let hasEnded = false;
  // V8 allocates a function written straight into a property as long-lived, and it would keep the turn alive.
  const watchedWork = (): void => {
    // An interruption skips `finally` blocks, which tells it apart from any throw.
    try {
      work();
    } finally {
      hasEnded = true;
    }
  };
  slot.work = watchedWork;
  try {
    callWork.runInContext(slot, { timeout: Math.max(1, Math.floor(limitMs)), displayErrors: false });
  } catch (error) {
    const timedOut = (error as { code?: string } | undefined)?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
    if (!timedOut) throw error;
  } finally {
    slot.work = null;
  }
  return hasEnded;
}
