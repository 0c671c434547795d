import { createHash } from "node:crypto";
import { BackendMismatch, isErrorOf } from "../../core/errors.js";
import type { Game } from "../../core/game.js";
import type { Answer } from "../../core/match.js";
import { Notebook } from "../../dataset/notebook.js";
import type { BotSource, BundledSource, ModuleSource } from "../../loader/bot-source.js";
import type { Footprint } from "../../loader/footprint.js";
import { playSeats, seatOptionsOf } from "../../match/play-seats.js";
import type { PlayerResult } from "../../match/run-match.js";
import { type NamedSeat, openSeat, type SeatOptions } from "../../match/seats/create-seat.js";
import { decodeReplay } from "../../replay/replay-file.js";
import { courseOf } from "../losses/course.js";
import type { Inspection, Job, Played, SeatOutcome } from "./job.js";
import { isWanted, KEPT_CHARACTERS } from "./job.js";
import { startOf } from "./recorded-start.js";

export interface TracedSeat extends NamedSeat {
  footprint(): Footprint | null;
}

/** Where a game's modules and bundled bots run. */
export interface Table {
  open(game: string, source: BundledSource | ModuleSource, options: SeatOptions): Promise<TracedSeat>;
  inspect(game: string, source: BundledSource | ModuleSource): Promise<Inspection>;
}

/** Bots are asked one at a time, so that a game never needs more than one core. */
export async function playJob(game: Game, job: Job, table: Table, afterTurn: () => void): Promise<Played> {
  const { seed, backend } = job;
  const tableOptions = {
    ...job,
    start: await startOf(game, job),
    record: (job.replay ?? job.course) !== undefined,
  };
  const orders = createHash("sha256");
  const notebook = job.lesson && (await Notebook.open(game, job.lesson, job.bots.length));
  let turns = 0;
  const traced = job.bots.map((): TracedSeat | null => null);
  const openers = job.bots.map((source: BotSource, seat: number) => async (): Promise<NamedSeat> => {
    const options = {
      ...seatOptionsOf(tableOptions),
      backend,
      fairClock: true,
      onChoices: notebook?.sinkOf(seat),
    };
    if (source.kind === "command") return openSeat(game, source, options);
    traced[seat] = await table.open(game.name, source, { ...options, gameProtocol: game.protocol });
    return traced[seat];
  });
  const { match, players } = await playSeats(game, openers, {
    ...tableOptions,
    serial: true,
    lastTurn: job.lastTurn ?? job.lesson?.maxTurns ?? undefined,
    onPrompt: notebook?.notePrompt.bind(notebook),
    onTurn: (turn: number, answers: readonly (Answer | null)[]): void => {
      turns = turn;
      notebook?.noteAnswers(answers);
      for (const answer of answers)
        orders.update(answer?.failure === null ? `${answer.lines.join("\n")}\0` : "\0");
      afterTurn();
    },
  }).catch((error: unknown): never => {
    throw isErrorOf(BackendMismatch, error) ? new BackendMismatch(`seed ${seed}: ${error.message}`) : error;
  });
  const wantsReplay = isWanted(job.replay, players);
  const replay = wantsReplay || job.course ? await match.encodeReplay() : undefined;
  const findings = await notebook?.close(match, seed, afterTurn);
  const seats = players.map(
    (player: PlayerResult, seat: number): SeatOutcome =>
      summarise({ ...player, rank: findings?.ranks[seat] ?? player.rank }, match.unitCount(seat)),
  );
  const course =
    replay &&
    job.course &&
    courseOf(game, (await decodeReplay(replay, "the replay", game)).replay, job.course);
  const outcome = { turns, orders: orders.digest("hex").slice(0, 16), seats, course };
  const footprints = traced.map((seat: TracedSeat | null): Footprint | null => seat?.footprint() ?? null);
  const played = { outcome, footprints, rows: findings?.rows };
  return wantsReplay ? { ...played, replay } : played;
}

function summarise(
  { rank, score, ejected, stderrTail, warnings, turnMs }: PlayerResult,
  units: number,
): SeatOutcome {
  const totalMs = turnMs.reduce((sum: number, milliseconds: number): number => sum + milliseconds, 0);
  return {
    rank,
    ...(typeof score === "number" ? { score } : { units }),
    ejected: ejected?.slice(0, KEPT_CHARACTERS) ?? null,
    stderrTail: ejected === null ? null : stderrTail.slice(-KEPT_CHARACTERS),
    warning: warnings[0]?.slice(0, KEPT_CHARACTERS) ?? null,
    turns: turnMs.length,
    meanMs: Number((totalMs / Math.max(turnMs.length, 1)).toFixed(3)),
    maxMs: Number(Math.max(0, ...turnMs).toFixed(3)),
  };
}
