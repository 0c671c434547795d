import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { setTimeout as delay } from "node:timers/promises";
import type { Game } from "../../core/game.js";
import type { Answer } from "../../core/match.js";
import type { Prompt } from "../../core/protocol.js";
import { ProcessFamily } from "../../processes/family.js";
import { LineSplitter } from "../../runtime/read-messages.js";
import { ChildSeat, type ChildSeatOptions } from "./child-seat.js";
import { timeoutAfter } from "./seat.js";

export interface ProcessSeatOptions extends ChildSeatOptions {
  readonly cwd?: string;
  /** Laid over this process's environment. */
  readonly env?: NodeJS.ProcessEnv;
  /** Read stderr as part of the reply, as the official Halite engines do. */
  readonly mergeStderr?: boolean;
  /** How long the bot may run on after its last message. */
  readonly endWaitMs?: number;
  readonly onInput?: (text: string) => void;
  readonly onStderr?: (text: string) => void;
}

/** Unread output beyond this is a flood. The largest honest reply is under 1 MB. */
const MAX_UNREAD_CHARACTERS: number = 4 * 2 ** 20;
/** With time limits off, how long a bot that has answered ahead may leave its input full. */
const CATCH_UP_MS = 10_000;

/** A bot in any language, run as a shell command, or as a program and its arguments. */
export class ProcessSeat extends ChildSeat {
  readonly thinksAlone: boolean = false;
  protected readonly family: ProcessFamily;
  protected readonly options: ProcessSeatOptions;
  private readonly game: Game;
  private readonly leader: ChildProcessWithoutNullStreams;
  private readonly splitter: LineSplitter = new LineSplitter();
  private unread: string[] = [];
  private scannedLines: number = 0;
  private unreadCharacters: number = 0;

  constructor(game: Game, command: string | readonly string[], options: ProcessSeatOptions = {}) {
    super();
    this.game = game;
    this.options = options;
    const { cwd, env, mergeStderr } = options;
    this.family =
      typeof command === "string"
        ? new ProcessFamily("/bin/sh", ["-c", mergeStderr ? `exec 2>&1\n${command}` : command], { cwd, env })
        : new ProcessFamily(command[0], command.slice(1), { cwd, env });
    this.leader = this.family.leader as ChildProcessWithoutNullStreams;
    const { leader } = this;
    // A closed input shows up as an exit or a missed limit.
    leader.stdin.on("error", (): void => {});
    leader.stdout.setEncoding("utf8").on("data", (chunk: string): void => this.receive(chunk));
    leader.stderr.setEncoding("utf8").on("data", (chunk: string): void => {
      this.addToTail(chunk);
      options.onStderr?.(chunk);
    });
    this.family.exited.then((reason: string): void => this.fail({ kind: "crash", reason }));
  }

  get processId(): number | undefined {
    return this.leader.pid;
  }

  async ask(prompt: Prompt, limitMs: number): Promise<Answer> {
    const { stdin } = this.leader;
    // Spare lines let a bot's replies run ahead of its reading, until the pipe is full.
    const isBehind = stdin.writableLength > 0;
    this.send(prompt);
    const clock = this.startClock();
    const hasCaughtUp = (): boolean => stdin.writableLength === 0;
    let lines: string[] | null = null;
    if (isBehind && !(await this.waitFor(hasCaughtUp, clock, Math.min(limitMs, CATCH_UP_MS)))) {
      this.fail({ kind: "timeout", reason: "does not read its input" });
    } else {
      lines = await this.waitFor((): string[] | null => this.takeReply(), clock, limitMs);
    }
    const milliseconds = clock.elapsedMs();
    if (this.game.pausesBots) this.family.signal("SIGSTOP");
    if (lines !== null) return { lines, milliseconds, failure: null };
    this.fail(timeoutAfter(limitMs));
    return { lines: [...this.unread, this.splitter.unfinished], milliseconds, failure: this.failure };
  }

  async close(farewell: Prompt | null): Promise<void> {
    if (farewell !== null) {
      this.send(farewell);
      const { endWaitMs } = this.options;
      if (endWaitMs) await Promise.race([this.family.exited, delay(endWaitMs, null, { ref: false })]);
    }
    this.family.end();
  }

  warnings(): string[] {
    if (this.stderrTail() === "" || !this.game.readsStderr) return [];
    return ["wrote to stderr, which the official engine would read as orders"];
  }

  /** What the bot has written that no reply has taken. */
  protected unreadOutput(): string {
    return [...this.unread, this.splitter.unfinished].join("\n");
  }

  private send(prompt: Prompt): void {
    const text = prompt.text();
    this.options.onInput?.(text);
    this.leader.stdin.write(text, (): void => this.onChange());
    if (this.game.pausesBots) this.family.signal("SIGCONT");
  }

  private receive(chunk: string): void {
    this.unreadCharacters += chunk.length;
    if (this.unreadCharacters > MAX_UNREAD_CHARACTERS) {
      this.unread = [];
      this.fail({ kind: "crash", reason: `flooded its output (over ${MAX_UNREAD_CHARACTERS} characters)` });
      this.family.end();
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
}
