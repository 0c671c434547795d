import type { Answer, Failure } from "../../core/match.js";
import type { Prompt } from "../../core/protocol.js";
import type { ProcessFamily } from "../../processes/family.js";
import { FairClock, type TurnClock, WallClock } from "../../processes/turn-clock.js";
import { keepTail, type Seat } from "./seat.js";

export interface ChildSeatOptions {
  /** Do not charge the bot for time in which the machine kept it from running. */
  readonly fairClock?: boolean;
}

/** A bot in a child process. */
export abstract class ChildSeat implements Seat {
  abstract readonly thinksAlone: boolean;
  protected abstract readonly family: ProcessFamily;
  protected abstract readonly options: ChildSeatOptions;
  protected failure: Failure | null = null;
  /** Call it whenever something has arrived. */
  protected onChange: () => void = (): void => {};
  private tail: string = "";

  abstract ask(prompt: Prompt, limitMs: number): Promise<Answer>;
  abstract close(farewell: Prompt | null): void | Promise<void>;
  abstract warnings(): string[];

  stderrTail(): string {
    return this.tail;
  }

  protected addToTail(text: string): void {
    this.tail = keepTail(this.tail, text);
  }

  protected startClock(): TurnClock {
    return this.options.fairClock ? new FairClock(this.family) : new WallClock();
  }

  protected fail(failure: Failure): void {
    this.failure ??= failure;
    this.onChange();
  }

  /** Looks again after every change, until there is a result, the bot fails or the time is up. */
  protected waitFor<Result>(look: () => Result, clock: TurnClock, limitMs: number): Promise<Result> {
    return new Promise((resolve: (result: Result) => void): void => {
      let timer: NodeJS.Timeout | undefined;
      const check = (isLast: boolean = false): void => {
        if (this.onChange !== check) return;
        const result = look();
        if (!result && !isLast && this.failure === null) return;
        clearTimeout(timer);
        this.onChange = (): void => {};
        resolve(result);
      };
      const watchClock = (): void => {
        const waitMs = clock.nextCheckMs(limitMs);
        // Output that is already waiting counts, in case the referee was the one held up.
        if (waitMs === null) setImmediate(check, true);
        else timer = setTimeout(watchClock, Math.ceil(waitMs));
      };
      this.onChange = check;
      if (Number.isFinite(limitMs)) watchClock();
      check();
    });
  }
}
