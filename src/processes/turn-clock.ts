import { availableParallelism } from "node:os";
import { ownBusyMs, type ThreadTimes } from "./census.js";
import type { ProcessFamily } from "./family.js";

/** Times one reply. */
export interface TurnClock {
  /** `unseenWaitMs` was spent on a thread that has ended, and taken the scheduler's record of its waits with it. */
  elapsedMs(unseenWaitMs?: number): number;
  /** How long to wait before asking again; null once the bot has had `limitMs`. */
  nextCheckMs(limitMs: number): number | null;
}

/** As the official engines time a bot. */
export class WallClock implements TurnClock {
  private readonly startedAt: number = performance.now();

  elapsedMs(): number {
    return performance.now() - this.startedAt;
  }

  nextCheckMs(limitMs: number): number | null {
    const leftMs = limitMs - this.elapsedMs();
    return leftMs > 0 ? leftMs : null;
  }
}

/** A quick turn ends before the first look, and costs nothing. */
const LOOK_EVERY_MS = 25;
/** Under a shorter limit, even the wait for a first look is too much to charge unseen. */
const SHORT_LIMIT_MS = 250;
/** A look that comes this late means that the whole machine stood still. */
const STALL_MS = 100;
/** A bot that is stopped, stuck on a disk or never seen to run is waited for this long. It may have done that to itself. */
const MAX_HELD_MS = 20_000;

/** Leaves out the time for which the machine kept a bot from running. Working and sleeping both count. */
export class FairClock implements TurnClock {
  private readonly family: ProcessFamily;
  private readonly wall: WallClock = new WallClock();
  private threads: Map<string, ThreadTimes> | null = null;
  private lookedAtMs: number | null = null;
  private quietMs: number = LOOK_EVERY_MS;
  private lostMs: number = 0;
  private heldMs: number = 0;
  /** The least that its use of the cores can have taken, so that a bot gains nothing by crowding itself. */
  private workedMs: number = 0;
  /** A wait for a core is only added up once it is over. One that is under way may have lasted this long. */
  private waitingMs: number = 0;
  /** At the last two looks: a look that is overdue runs before a reply that is waiting is read. */
  private busyAtLooksMs: number[] = [];

  constructor(family: ProcessFamily) {
    this.family = family;
  }

  elapsedMs(unseenWaitMs: number = 0): number {
    const wallMs = this.wall.elapsedMs();
    if (wallMs <= this.quietMs) return this.chargedMs(wallMs, unseenWaitMs);
    // The reply may have lain unread for as long as the referee itself was kept from it.
    const unreadMs = this.busyAtLooksMs.length === 0 ? 0 : ownBusyMs() - this.busyAtLooksMs[0];
    this.look();
    return this.chargedMs(wallMs, unreadMs + unseenWaitMs);
  }

  nextCheckMs(limitMs: number): number | null {
    this.quietMs = Math.min(LOOK_EVERY_MS, limitMs / 2);
    if (this.lookedAtMs === null && limitMs >= SHORT_LIMIT_MS) this.lookedAtMs = this.wall.elapsedMs();
    else this.look();
    return this.chargedMs(this.lookedAtMs ?? 0, this.waitingMs) >= limitMs ? null : this.quietMs;
  }

  private chargedMs(wallMs: number, doubtfulMs: number): number {
    return Math.min(wallMs, Math.max(wallMs - this.lostMs - this.heldMs - doubtfulMs, this.workedMs));
  }

  private look(): void {
    const nowMs = this.wall.elapsedMs();
    const sinceMs = nowMs - (this.lookedAtMs ?? 0);
    this.lookedAtMs = nowMs;
    this.busyAtLooksMs = [...this.busyAtLooksMs.slice(-1), ownBusyMs()];
    const isFirst = this.threads === null;
    const threads = this.family.threads();
    const spent = threads.map((thread: ThreadTimes): ThreadTimes => this.sinceLastLook(thread));
    this.threads = new Map(threads.map((thread: ThreadTimes): [string, ThreadTimes] => [thread.id, thread]));

    const ran = spent.map(({ ranMs }: ThreadTimes): number => ranMs);
    const queuedMs = sum(spent.map((thread: ThreadTimes): number => thread.queuedMs));
    // The bot's waits before the first look are never seen, so it must not pay for that look's being late or slow.
    const isLate = sinceMs > LOOK_EVERY_MS + (isFirst ? 0 : STALL_MS);
    const stalledMs = isLate ? sinceMs - LOOK_EVERY_MS : 0;
    if (isFirst) this.lostMs += this.wall.elapsedMs() - nowMs;
    const idle = spent.filter(({ ranMs }: ThreadTimes): boolean => ranMs === 0);
    this.workedMs += Math.max(...ran, sum(ran) / availableParallelism());
    this.lostMs += Math.max(queuedMs, stalledMs);
    if (idle.some(({ state }) => state === "T" || state === "D"))
      this.heldMs = Math.min(this.heldMs + sinceMs - stalledMs, MAX_HELD_MS);
    const earlierMs = idle.length === spent.length ? this.waitingMs : 0;
    const unexplainedMs = Math.max(0, sinceMs - Math.max(queuedMs, stalledMs) - Math.max(0, ...ran));
    const isReady = spent.some(({ state }) => state === "R");
    this.waitingMs = isReady ? Math.min(earlierMs + unexplainedMs, MAX_HELD_MS) : 0;
  }

  private sinceLastLook(now: ThreadTimes): ThreadTimes {
    const before = this.threads === null ? now : this.threads.get(now.id);
    // A thread that ends while it is read shows no times.
    const ranMs = Math.max(0, now.ranMs - (before?.ranMs ?? 0));
    return { ...now, ranMs, queuedMs: Math.max(0, now.queuedMs - (before?.queuedMs ?? 0)) };
  }
}

function sum(values: readonly number[]): number {
  return values.reduce((total: number, value: number): number => total + value, 0);
}
