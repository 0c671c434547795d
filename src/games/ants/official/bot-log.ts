import { MAX_LOG_BYTES } from "../../../runtime/log-file.js";
import type { Referee } from "../rules/referee.js";
import type { Flags } from "./flags.js";
import type { Outputs, Sink } from "./outputs.js";
import { turnLabel } from "./progress.js";

/** `--capture_errors` keeps this much from each end of a bot's errors. */
const CAPTURED_CHARACTERS = 510;
/** A longer line of stderr is broken rather than held in memory. */
const MAX_LINE_CHARACTERS: number = 2 ** 16;

function asText(lines: readonly string[]): string {
  return lines.map((line: string): string => `${line}\n`).join("");
}

/** The official engine's three logs of one bot. */
export class BotLog {
  readonly input: Sink;
  private readonly player: number;
  private readonly outputs: Outputs;
  private readonly orders: Sink;
  private readonly errors: Sink;
  private unfinished: string = "";
  private room: number = MAX_LOG_BYTES;
  private head: string = "";
  private tail: string = "";

  constructor(player: number, flags: Flags, outputs: Outputs) {
    this.player = player;
    this.outputs = outputs;
    this.input = outputs.file(flags.log_input, `bot${player}.input`);
    this.orders = outputs.file(flags.log_output, `bot${player}.output`);
    this.errors = outputs.file(flags.log_error, `bot${player}.error`);
  }

  get capturedErrors(): string {
    const { head, tail } = this;
    return tail === "" ? head : `${head}\n..\n${tail}`;
  }

  noteStderr(chunk: string): void {
    const text = this.unfinished + chunk;
    const end = text.lastIndexOf("\n") + 1;
    this.unfinished = text.slice(end);
    this.error(text.slice(0, end));
    if (this.unfinished.length > MAX_LINE_CHARACTERS) this.endLine();
  }

  noteTurn({ board, reviews }: Referee): void {
    const { status, lastTurn } = board.players[this.player];
    if (lastTurn !== board.turn) return;
    const report = (event: string, lines: readonly string[] = []): void => {
      this.endLine();
      this.error(`${turnLabel(board.turn)} bot ${this.player} ${event}\n${asText(lines)}`);
    };
    if (status === "crashed") report("crashed");
    if (status === "timeout") report("timed out");
    const review = reviews.get(this.player);
    if (review === undefined) return;
    const { accepted, ignored, invalid } = review;
    this.orders(asText([`# turn ${board.turn}`, ...accepted, ...ignored, ...invalid]));
    if (ignored.length > 0) report("ignored actions:", ignored);
    if (invalid.length > 0) report("invalid actions:", invalid);
  }

  endLine(): void {
    if (this.unfinished !== "") this.noteStderr("\n");
  }

  private error(text: string): void {
    if (this.room > 0) {
      this.room -= Buffer.byteLength(text);
      const logged = this.room > 0 ? text : `${text}[the log is full]\n`;
      this.errors(logged);
      this.outputs.botError(logged);
    }
    const missing = CAPTURED_CHARACTERS - this.head.length;
    this.head += text.slice(0, missing);
    this.tail = (this.tail + text.slice(missing)).slice(-CAPTURED_CHARACTERS);
  }
}
