type StartTimer = (...args: never[]) => Disposable;

/**
 * Notes every timer that this thread starts, and returns a function that cancels them. A timer that a
 * bot leaves behind would keep that bot in memory, and run during other bots' games.
 */
export function trackTimers(): () => void {
  const timers: Disposable[] = [];
  const tracked = <Start extends StartTimer>(start: Start): Start =>
    new Proxy(start, {
      apply(_start: Start, _receiver: unknown, args: never[]): Disposable {
        const timer = start(...args);
        timers.push(timer);
        return timer;
      },
    });
  globalThis.setTimeout = tracked(setTimeout);
  globalThis.setInterval = tracked(setInterval);
  globalThis.setImmediate = tracked(setImmediate);
  return (): void => {
    for (const timer of timers.splice(0)) timer[Symbol.dispose]();
  };
}
