import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Game } from "../core/game.js";
import type { Answer } from "../core/match.js";
import type { Prompt } from "../core/protocol.js";
import { blamingFile } from "../io/files.js";
import type { BotSource } from "../loader/bot-source.js";
import { playSeats } from "../match/play-seats.js";
import { type NamedSeat, openSeat } from "../match/seats/create-seat.js";
import { ProcessSeat } from "../match/seats/process-seat.js";
import { type Seat, startingLate } from "../match/seats/seat.js";

export interface Trial {
  readonly turns: number;
  /** From starting the process to its answer to the first message. */
  readonly firstReplyMs: number;
  /** Why the file is not fit to ship, or null. */
  readonly problem: string | null;
  readonly warnings: readonly string[];
}

const TRIAL_TURNS = 20;
const TRIAL_SEED = 1;
const STACK_TRACE: RegExp = /^.*(?:\n\s+at .*){1,3}/m;

/** Runs the packed text with plain `node` in an empty folder, for a short game against the bot it was made from. */
export async function tryPacked(game: Game, source: BotSource, packed: string): Promise<Trial> {
  const folder = blamingFile(tmpdir(), (): string => mkdtempSync(join(tmpdir(), "halyard-pack-")));
  try {
    blamingFile(tmpdir(), (): void => writeFileSync(join(folder, "MyBot.js"), packed));
    return await playTrial(game, source, folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function playTrial(game: Game, source: BotSource, folder: string): Promise<Trial> {
  let originalThrew = false;
  const log = (text: string): void => {
    originalThrew ||= STACK_TRACE.test(text);
  };
  const openOriginal = async (): Promise<NamedSeat> => ({
    name: "original",
    seat: resigning((await openSeat(game, source, { log })).seat),
  });
  const openPacked = async (): Promise<NamedSeat> => ({
    name: "packed",
    seat: startingLate((): Seat => new ProcessSeat(game, [process.execPath, "MyBot.js"], { cwd: folder })),
  });
  let firstReplyMs = 0;
  const originals = Array((game.fewestSeats ?? 2) - 1).fill(openOriginal);
  const { players } = await playSeats(game, [openPacked, ...originals], {
    seed: TRIAL_SEED,
    record: false,
    onTurn: (turn: number, [answer]: readonly (Answer | null)[]): void => {
      if (turn === 0) firstReplyMs = answer?.milliseconds ?? 0;
    },
  });
  const [packed, opponent] = players;

  // The runtime survives a throw, but one that only the packed bot meets means that something was left behind.
  const thrown = originalThrew ? undefined : STACK_TRACE.exec(readLogs(folder))?.[0];
  let problem = thrown === undefined ? null : `it throws when it runs alone in an empty folder:\n${thrown}`;
  if (packed.ejected !== null) {
    const detail = (originalThrew && opponent.stderrTail) || packed.stderrTail;
    problem = `it was ejected: ${packed.ejected}\n${detail}`.trimEnd();
  }
  const warnings = [...packed.warnings, ...opponent.warnings];
  return { turns: packed.turnMs.length, firstReplyMs, problem, warnings };
}

/** A duel ends when one side leaves, which cuts the game short whatever its rules. */
function resigning(seat: Seat): Seat {
  let turn = 0;
  const resignation: Answer = { lines: [], milliseconds: 0, failure: { kind: "crash", reason: "resigned" } };
  return {
    thinksAlone: true,
    ask: (prompt: Prompt, limitMs: number): Answer | Promise<Answer> =>
      turn++ >= TRIAL_TURNS ? resignation : seat.ask(prompt, limitMs),
    close: seat.close.bind(seat),
    stderrTail: seat.stderrTail.bind(seat),
    warnings: seat.warnings.bind(seat),
  };
}

function readLogs(folder: string): string {
  return readdirSync(folder)
    .filter((name: string): boolean => name.endsWith(".log"))
    .map((name: string): string => readFileSync(join(folder, name), "utf8"))
    .join("\n");
}
