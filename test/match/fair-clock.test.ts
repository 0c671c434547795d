import { expect, it, onTestFinished, vi } from "vitest";
import type { ProcessFamily } from "../../src/processes/family.js";
import { FairClock } from "../../src/processes/turn-clock.js";

const LIMIT_MS = 60;

/** Each look is the time since the last, and the bot's one thread as the scheduler then shows it. */
type Look = [afterMs: number, state: string, ranMs: number, queuedMs: number];

function isTimeUp(...looks: Look[]) {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  let thread = { id: "1", state: "S", ranMs: 0, queuedMs: 0 };
  const clock = new FairClock({ threads: () => [thread] } as unknown as ProcessFamily);
  let waitMs = clock.nextCheckMs(LIMIT_MS);
  for (const [afterMs, state, ranMs, queuedMs] of looks) {
    vi.advanceTimersByTime(afterMs);
    thread = { id: "1", state, ranMs, queuedMs };
    waitMs = clock.nextCheckMs(LIMIT_MS);
  }
  return waitMs === null;
}

it("does not charge a wait for a core that the scheduler has yet to add up", () => {
  expect(isTimeUp([25, "R", 25, 0], [50, "R", 27, 0])).toBe(false);
  expect(isTimeUp([25, "R", 25, 0], [50, "R", 27, 0], [50, "R", 27, 0], [25, "R", 40, 110])).toBe(false);
});

it("charges working and sleeping", () => {
  expect(isTimeUp([25, "R", 25, 0], [90, "R", 65, 20])).toBe(true);
  expect(isTimeUp([25, "S", 1, 0], [50, "S", 1, 0])).toBe(true);
});

it.each([0, 25])("does not charge a wait for the deadline's thread, but does %i ms of work", (workMs) => {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  let ranMs = 0;
  const clock = new FairClock({ threads: () => [{ id: "1", state: "S", ranMs, queuedMs: 0 }] } as never);
  clock.nextCheckMs(LIMIT_MS);
  vi.advanceTimersByTime(40);
  ranMs = workMs;
  expect(clock.elapsedMs(40)).toBe(workMs);
});
