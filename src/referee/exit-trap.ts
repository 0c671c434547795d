/** While it is set, `process.exit` ends one bot's game and not the process that all the seats share. */
export class ExitTrap {
  /** Null until the bot has called `process.exit`. */
  reason: string | null = null;

  /** Returns the function that releases it. */
  set(): () => void {
    const { exit } = process;
    process.exit = (status?: number | string | null): never => {
      this.reason = `exited with status ${status ?? 0}`;
      throw new Error("process.exit() was called");
    };
    return (): void => {
      process.exit = exit;
    };
  }
}
