const LONGEST_MS = 2;

let awakeUntil: number = 0;
let isPolling: boolean = false;

/**
 * Keeps this thread's event loop polling, for as long as the work since `startedAt` took but no more than 2 ms.
 * A thread that sleeps between steps is slow to wake, and is often woken on the core of the thread that it should run beside.
 */
export function stayAwake(startedAt: number): void {
  const now = performance.now();
  awakeUntil = now + Math.min(now - startedAt, LONGEST_MS);
  if (!isPolling) poll();
}

function poll(): void {
  isPolling = performance.now() < awakeUntil;
  if (isPolling) setImmediate(poll);
}
