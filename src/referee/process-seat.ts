import { setTimeout as delay } from "node:timers/promises";
import type { Game } from "../core/game.js";
import type { Answer, Failure } from "../core/match.js";
import type { Prompt } from "../core/protocol.js";
import { LineSplitter } from "../runtime/line-splitter.js";
import { ProcessGroup } from "./process-group.js";
import { keepTail, type Seat } from "./seat.js";

export interface ProcessSeatOptions {
  readonly cwd?: string;
  /** Read stderr as part of the reply, as the official Halite engines do. */
  readonly mergeStderr?: boolean;
  /** How long the bot may run on after its last message. */
  readonly endWaitMs?: number;
  readonly onInput?: (text: string) => void;
  readonly onStderr?: (text: string) => void;
}

/** Unread output beyond this is a flood. The largest honest reply is under 1 MB. */
const MAX_UNREAD_CHARACTERS: number = 4 * 2 ** 20;
/** Time for a dead bot's last output to arrive, should a child of its own hold the pipes open. */
const DRAIN_MS = 200;
/** With time limits off, how long a bot that has answered ahead may leave its input full. */
const CATCH_UP_MS = 10_000;

/** A bot in any language, run as a shell command. */
export class ProcessSeat implements Seat {
  readonly thinksAlone: boolean = false;
  private readonly game: Game;
  private readonly options: ProcessSeatOptions;
  private readonly group: ProcessGroup;
  private readonly splitter: LineSplitter = new LineSplitter();
  private readonly exited: Promise<unknown>;
  private unread: string[] = [];
  private scannedLines: number = 0;
  private unreadCharacters: number = 0;
  private tail: string = "";
  private failure: Failure | null = null;
  private onChange: () => void = (): void => {};

  constructor(game: Game, command: string, options: ProcessSeatOptions = {}) {
    this.game = game;
    this.options = options;
    this.group = new ProcessGroup(options.mergeStderr ? `exec 2>&1\n${command}` : command, options.cwd);
    const { leader } = this.group;
    // A closed input shows up as an exit or a missed limit.
    leader.stdin.on("error", (): void => {});
    leader.stdout.setEncoding("utf8").on("data", (chunk: string): void => this.receive(chunk));
    leader.stderr.setEncoding("utf8").on("data", (chunk: string): void => {
      this.tail = keepTail(this.tail, chunk);
      options.onStderr?.(chunk);
    });
    this.exited = this.watchExit().then((reason: string): void => this.fail({ kind: "crash", reason }));
  }

  get processId(): number | undefined {
    return this.group.leader.pid;
  }

  async ask(prompt: Prompt, limitMs: number): Promise<Answer> {
    const { stdin } = this.group.leader;
    // Spare lines let a bot's replies run ahead of its reading, until the pipe is full.
    const isBehind = stdin.writableLength > 0;
    this.send(prompt);
    const startedAt = performance.now();
    const hasCaughtUp = (): boolean => stdin.writableLength === 0;
    let lines: string[] | null = null;
    if (isBehind && !(await this.waitFor(hasCaughtUp, Math.min(limitMs, CATCH_UP_MS)))) {
      this.fail({ kind: "timeout", reason: "does not read its input" });
    } else {
      lines = await this.waitFor(
        (): string[] | null => this.takeReply(),
        startedAt + limitMs - performance.now(),
      );
    }
    const milliseconds = performance.now() - startedAt;
    if (this.game.pausesBots) this.group.signal("SIGSTOP");
    if (lines !== null) return { lines, milliseconds, failure: null };
    this.fail({ kind: "timeout", reason: `no reply within ${limitMs} ms` });
    return { lines: [...this.unread, this.splitter.unfinished], milliseconds, failure: this.failure };
  }

  async close(farewell: Prompt | null): Promise<void> {
    if (farewell !== null) {
      this.send(farewell);
      const { endWaitMs } = this.options;
      if (endWaitMs) await Promise.race([this.exited, delay(endWaitMs, null, { ref: false })]);
    }
    this.group.end();
  }

  stderrTail(): string {
    return this.tail;
  }

  warnings(): string[] {
    if (this.tail === "" || !this.game.readsStderr) return [];
    return ["wrote to stderr, which the official engine would read as orders"];
  }

  /** What the bot has written that no reply has taken. */
  protected unreadOutput(): string {
    return [...this.unread, this.splitter.unfinished].join("\n");
  }

  /** Looks again after every change, until there is a result, the bot fails or the time is up. */
  private waitFor<Result>(look: () => Result, limitMs: number): Promise<Result> {
    return new Promise((resolve: (result: Result) => void): void => {
      const check = (isLast: boolean = false): void => {
        if (this.onChange !== check) return;
        const result = look();
        if (!result && !isLast && this.failure === null) return;
        clearTimeout(timer);
        this.onChange = (): void => {};
        resolve(result);
      };
      // Output that is already waiting counts, in case the referee was the one held up.
      const expire = (): unknown => setImmediate(check, true);
      const timer = Number.isFinite(limitMs)
        ? setTimeout(expire, Math.max(1, Math.ceil(limitMs)))
        : undefined;
      this.onChange = check;
      check();
    });
  }

  private send(prompt: Prompt): void {
    const text = prompt.text();
    this.options.onInput?.(text);
    this.group.leader.stdin.write(text, (): void => this.onChange());
    if (this.game.pausesBots) this.group.signal("SIGCONT");
  }

  private receive(chunk: string): void {
    this.unreadCharacters += chunk.length;
    if (this.unreadCharacters > MAX_UNREAD_CHARACTERS) {
      this.unread = [];
      this.fail({ kind: "crash", reason: `flooded its output (over ${MAX_UNREAD_CHARACTERS} characters)` });
      this.group.end();
      return;
    }
    for (const line of this.splitter.push(chunk)) this.unread.push(line);
    this.onChange();
  }

  private takeReply(): string[] | null {
    while (this.scannedLines < this.unread.length) {
      if (!this.game.protocol.endsReply(this.unread[this.scannedLines++])) continue;
      const reply = this.unread.splice(0, this.scannedLines);
      this.scannedLines = 0;
      for (const line of reply) this.unreadCharacters -= line.length + 1;
      return reply;
    }
    return null;
  }

  private fail(failure: Failure): void {
    this.failure ??= failure;
    this.onChange();
  }

  private watchExit(): Promise<string> {
    const { leader } = this.group;
    return new Promise((resolve: (reason: string) => void): void => {
      const report = (status: number | null, signal: string | null): void =>
        resolve(signal === null ? `exited with status ${status}` : `was ended by ${signal}`);
      leader.on("error", (error: Error): void => resolve(`could not start: ${error.message}`));
      leader.on("close", report);
      leader.on("exit", (status: number | null, signal: string | null): void => {
        setTimeout(report, DRAIN_MS, status, signal).unref();
      });
    });
  }
}
