import { ProcessFamily } from "./family.js";

export interface ProgramOptions {
  readonly cwd: string;
  /** None by default. */
  readonly limitMs?: number;
  /** Ends the program at once. */
  readonly signal?: AbortSignal;
}

export interface ProgramRun {
  /** How it ended, in words, unless that was with status 0. */
  readonly failure: string | null;
  readonly isTimedOut: boolean;
  readonly stdout: string;
  readonly stderr: string;
}

/** Of each end of a stream. */
const KEPT_BYTES: number = 4 * 2 ** 20;
/** If its output is still open this long after the program ended, something that it started holds it. */
const STRAGGLER_MS = 20;

/** Runs a program to its end, with no shell and no input, and ends whatever it leaves behind. */
export async function runProgram(
  [program, ...args]: readonly string[],
  { cwd, limitMs, signal }: ProgramOptions,
): Promise<ProgramRun> {
  const family = new ProcessFamily(program, args, { cwd, stdio: ["ignore", "pipe", "pipe"] });
  const { leader } = family;
  const [stdout, stderr] = [new Excerpt(), new Excerpt()];
  leader.stdout?.on("data", (chunk: Buffer): void => stdout.add(chunk));
  leader.stderr?.on("data", (chunk: Buffer): void => stderr.add(chunk));
  let isTimedOut = false;
  const timeOut = (): void => {
    isTimedOut = true;
    family.kill();
  };
  let timer = limitMs === undefined ? undefined : setTimeout(timeOut, limitMs);
  leader.on("exit", (): void => {
    clearTimeout(timer);
    timer = setTimeout((): void => family.kill(), STRAGGLER_MS);
  });
  const end = (): void => family.end();
  signal?.addEventListener("abort", end);
  const ending = await family.exited;
  clearTimeout(timer);
  signal?.removeEventListener("abort", end);
  family.end();
  const failure = leader.exitCode === 0 ? null : ending;
  return { failure, isTimedOut, stdout: stdout.text(), stderr: stderr.text() };
}

/** The start and the end of a stream of any length. */
class Excerpt {
  private readonly head: Buffer[] = [];
  private readonly tail: Buffer[] = [];
  private headBytes: number = 0;
  private tailBytes: number = 0;
  private isCut: boolean = false;

  add(chunk: Buffer): void {
    if (this.headBytes < KEPT_BYTES) {
      this.head.push(chunk);
      this.headBytes += chunk.length;
      return;
    }
    this.tail.push(chunk);
    this.tailBytes += chunk.length;
    while (this.tailBytes - this.tail[0].length >= KEPT_BYTES) {
      this.tailBytes -= (this.tail.shift() as Buffer).length;
      this.isCut = true;
    }
  }

  text(): string {
    // On the line of the cut, so that its two halves are never read as whole lines.
    const gap = Buffer.from(this.isCut ? " [much is left out here] " : "");
    return new TextDecoder().decode(Buffer.concat([...this.head, gap, ...this.tail]));
  }
}
