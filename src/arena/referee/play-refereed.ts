import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { InputError, messageOf } from "../../core/errors.js";
import { shellQuote } from "../../core/text.js";
import { blamingFile, describeFileError, readBytes, statOf } from "../../io/files.js";
import type { CommandSource } from "../../loader/bot-source.js";
import { moveCommand } from "../../loader/command-line.js";
import { type ProgramRun, runProgram } from "../../processes/run-program.js";
import { MAX_REPLAY_BYTES } from "../../replay/replay-file.js";
import { LOG_HEADING } from "../../runtime/log-file.js";
import type { Referee } from "../pool/job.js";
import { isWanted, type Job, KEPT_CHARACTERS, type Played, type SeatOutcome } from "../pool/job.js";
import { hashOf } from "../results/fingerprint.js";
import { fillCommand, mentions } from "./command.js";
import { type Finish, readVerdict } from "./verdict.js";

const SHOWN_LINES = 12;
const SHOWN_CHARACTERS = 1500;
const INTERPRETERS: Readonly<Record<string, string>> = {
  ".py": "python3 ",
  ".js": "node ",
  ".mjs": "node ",
  ".cjs": "node ",
  ".ts": "npx tsx ",
  ".sh": "sh ",
  ".jar": "java -jar ",
};

/** One run of the referee's command. If that gives no result, the answer has a `fault` and no seats. */
export async function playRefereed(job: Job, referee: Referee, signal?: AbortSignal): Promise<Played> {
  const makeFolder = (): string => mkdtempSync(join(tmpdir(), "halyard-game-"));
  const replayFolder = writesReplay(referee) ? blamingFile(tmpdir(), makeFolder) : "";
  const removeFolder = (): void => {
    if (replayFolder !== "") rmSync(replayFolder, { recursive: true, force: true, maxRetries: 3 });
  };
  const sources = job.bots as readonly CommandSource[];
  const words = fillCommand(referee.command, {
    seed: job.seed,
    bots: sources.map(({ name, command }) => ({ name, command: moveCommand(command, ".", referee.folder) })),
    replay: join(replayFolder, `game${referee.replayEnding}`),
    replayFolder,
  });
  const limitMs = job.timeLimits ? 1000 * referee.timeoutSeconds : undefined;
  const running = runProgram(words, { cwd: referee.folder, limitMs, signal });
  // A stopped command may exit before the referee is seen to end.
  signal?.addEventListener("abort", removeFolder);
  try {
    const run = await running.catch((error: unknown): never => {
      throw new InputError(`${referee.path}: the referee could not start: ${describeFileError(error)}`);
    });
    const verdict = verdictOf(run, referee, sources.length);
    if (typeof verdict === "string") {
      const fault = [
        `${verdict} on seed ${job.seed}`,
        ...evidenceOf(words, run),
        ...sources.flatMap(hintsOn),
      ];
      return { outcome: { turns: 0, orders: "", seats: [] }, fault: fault.join("\n") };
    }
    const seats = verdict.map((finish, seat) => seatOf(finish, verdict, run, sources[seat]));
    const outcome = { turns: 0, orders: hashOf(JSON.stringify([job.seed, verdict])).slice(0, 16), seats };
    if (!isWanted(job.replay, seats)) return { outcome };
    return { outcome, replay: replayFolder === "" ? logOf(words, run) : replayIn(replayFolder, referee) };
  } finally {
    signal?.removeEventListener("abort", removeFolder);
    removeFolder();
  }
}

/** If not, what it prints is kept in the replay's place. */
export function writesReplay({ command }: Referee): boolean {
  return mentions(command, "replay") || mentions(command, "replayFolder");
}

/** Or else what the referee did wrong. */
function verdictOf(run: ProgramRun, { timeoutSeconds }: Referee, seats: number): Finish[] | string {
  if (run.isTimedOut) return `did not end within its timeoutSeconds (${timeoutSeconds})`;
  try {
    return run.failure ?? readVerdict(run.stdout, seats);
  } catch (error) {
    return messageOf(error);
  }
}

function seatOf(own: Finish, all: readonly Finish[], run: ProgramRun, source: CommandSource): SeatOutcome {
  const { rank, score } = own;
  const error = own.error && [own.error, ...hintsOn(source)].join("; ");
  // An ejected bot ranks last, and only the referee may say who does.
  const isOut = error !== null && all.every((other) => other.error !== null || other.rank < rank);
  return {
    rank,
    score: score ?? undefined,
    ejected: isOut ? error : null,
    stderrTail: isOut ? run.stderr.slice(-KEPT_CHARACTERS) : null,
    warning: isOut ? null : error,
    // The referee does not say. A ladder takes none for a bot that never started.
    turns: 1,
    meanMs: 0,
    maxMs: 0,
  };
}

function evidenceOf(words: readonly string[], { stdout, stderr }: ProgramRun): string[] {
  const outputs = Object.entries({ stdout, stderr }).flatMap(([name, text]): string[] => {
    const lines = text.trimEnd().slice(-SHOWN_CHARACTERS).split(/\r?\n/).slice(-SHOWN_LINES);
    return text.trim() === "" ? [] : [`The end of its ${name}:`, ...lines.map((line) => `  | ${line}`)];
  });
  return [`Its command: ${lineOf(words)}`, ...(outputs.length > 0 ? outputs : ["It printed nothing."])];
}

/** Some referees take a bot's file and others its command, so a file is passed on as it was typed. */
function hintsOn({ command }: CommandSource): string[] {
  const stats = statOf(command);
  if (!stats?.isFile()) return [];
  const interpreter = stats.mode & 0o111 ? "" : (INTERPRETERS[extname(command).toLowerCase()] ?? "");
  const line = interpreter + shellQuote(interpreter || command.includes("/") ? command : `./${command}`);
  return line === command ? [] : [`if the referee expects a command, name "${command}" as "${line}"`];
}

function logOf(words: readonly string[], { stdout, stderr }: ProgramRun): Uint8Array {
  return Buffer.from(`${LOG_HEADING}${lineOf(words)}\n[stdout]\n${stdout}\n[stderr]\n${stderr}`);
}

function replayIn(folder: string, { replayEnding }: Referee): Uint8Array | undefined {
  if (!statOf(folder)?.isDirectory()) return undefined;
  const path = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .sort()
    .map((name: string): string => join(folder, name))
    .find((file: string): boolean => file.endsWith(replayEnding) && statOf(file)?.isFile() === true);
  return path === undefined ? undefined : readBytes(path, MAX_REPLAY_BYTES);
}

function lineOf(words: readonly string[]): string {
  return words.map(shellQuote).join(" ");
}
