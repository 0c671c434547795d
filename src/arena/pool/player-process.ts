import { NodeChild } from "../../processes/node-child.js";
import { MEMORY_LIMIT_MIB } from "./job.js";
import type { PlayerReport, PlayerRequest } from "./player.js";

/** The reply, or else what ended the process. */
export type Ending = Exclude<PlayerReport, { readonly isAlive: true }>;

const CHECK_MS = 1000;
/** Nothing else ends an endless loop on a shared thread. A false alarm costs only time. */
const STALL_CHECKS = 4;
/** Before its first sign of life a process may still be starting. */
const START_CHECKS = 12;

/** The pool's end of one `player.ts`. */
export class PlayerProcess {
  isAlive: boolean = true;
  residentBytes: number = 0;
  private readonly child: NodeChild<PlayerRequest, PlayerReport>;
  private settle: (ending: Ending) => void = (): void => {};
  private checksLeft: number = START_CHECKS;

  constructor() {
    const onReport = (report: PlayerReport): void => {
      this.checksLeft = STALL_CHECKS;
      if ("habit" in report) this.lose(report.habit);
      else if ("reply" in report) {
        this.residentBytes = report.residentBytes;
        this.settle(report);
      }
    };
    this.child = new NodeChild({
      script: "arena/pool/player.js",
      memoryLimitMiB: MEMORY_LIMIT_MIB,
      onReport,
    });
    this.child.family.exited.then((): void => this.lose(null));
  }

  /** One task at a time. With `isWatched`, a process that stands still is ended. */
  perform(request: PlayerRequest, isWatched: boolean): Promise<Ending> {
    const check = (): void => {
      if (--this.checksLeft < 0) this.lose(null);
    };
    const timer = isWatched ? setInterval(check, CHECK_MS) : undefined;
    this.child.send(request);
    return new Promise<Ending>((settle: (ending: Ending) => void): void => {
      this.settle = settle;
    }).finally((): void => clearInterval(timer));
  }

  end(): void {
    this.lose(null);
  }

  private lose(habit: string | null): void {
    this.isAlive = false;
    this.child.family.end();
    this.settle({ habit });
  }
}
