import { createHash } from "node:crypto";
import { BackendMismatch, isErrorOf } from "../../core/errors.js";
import type { Game, GameRegistry } from "../../core/game.js";
import type { Answer } from "../../core/match.js";
import { Notebook } from "../../learn/collect/notebook.js";
import type { ModuleSeatOptions } from "../../referee/module-seat.js";
import { playGame } from "../../referee/play-game.js";
import type { PlayerResult } from "../../referee/run-match.js";
import { placesOf } from "../statistics/placings.js";
import type { Job, Played, ReplayWish, SeatOutcome } from "./job.js";

export interface Watch extends Pick<ModuleSeatOptions, "onOverrun"> {
  readonly afterTurn?: () => void;
}

/** Every result is stored, so the text in it is kept short. */
const KEPT_CHARACTERS = 500;

/** `registryUrl` names a module that exports `games`. A thread or process cannot be handed the registry itself. */
export async function importGame(registryUrl: string, name: string): Promise<Game> {
  const { games }: { games: GameRegistry } = await import(registryUrl);
  return (await games[name]()).game;
}

/** Plays on the calling thread. Bots are asked one at a time, so that a game never needs more than one core. */
export async function playJob(game: Game, job: Job, watch: Watch = {}): Promise<Played> {
  const { seed, size, map, timeLimits, backend } = job;
  const orders = createHash("sha256");
  const notebook = job.lesson && (await Notebook.open(game, job.lesson, job.bots.length));
  let turns = 0;
  const { match, players } = await playGame(game, job.bots, {
    seed,
    size,
    map,
    timeLimits,
    serial: true,
    lastTurn: job.lesson?.maxTurns ?? undefined,
    record: job.replay !== undefined,
    seatOptions: (seat: number): ModuleSeatOptions => ({
      backend,
      onOverrun: watch.onOverrun,
      onChoices: notebook?.sinkOf(seat),
    }),
    onPrompt: notebook?.notePrompt.bind(notebook),
    onTurn: (turn: number, answers: readonly (Answer | null)[]): void => {
      turns = turn;
      for (const answer of answers)
        orders.update(answer?.failure === null ? `${answer.lines.join("\n")}\0` : "\0");
      watch.afterTurn?.();
    },
  }).catch((error: unknown): never => {
    throw isErrorOf(BackendMismatch, error) ? new BackendMismatch(`seed ${seed}: ${error.message}`) : error;
  });
  const seats = players.map(
    (player: PlayerResult, seat: number): SeatOutcome =>
      summarise(notebook ? { ...player, rank: notebook.featsOf(match, seat).rank } : player),
  );
  const outcome = { turns, orders: orders.digest("hex").slice(0, 16), seats };
  const played = notebook ? { outcome, rows: notebook.rowsOf(match, seed) } : { outcome };
  return isWanted(job.replay, players) ? { ...played, replay: await match.encodeReplay() } : played;
}

function isWanted(wish: ReplayWish | undefined, players: readonly PlayerResult[]): boolean {
  if (typeof wish !== "object") return wish === "always";
  const places = placesOf(players);
  return places[wish.loser] > places[wish.winner];
}

function summarise({ rank, ejected, stderrTail, warnings, turnMs }: PlayerResult): SeatOutcome {
  const totalMs = turnMs.reduce((sum: number, milliseconds: number): number => sum + milliseconds, 0);
  return {
    rank,
    ejected: ejected?.slice(0, KEPT_CHARACTERS) ?? null,
    stderrTail: ejected === null ? null : stderrTail.slice(-KEPT_CHARACTERS),
    warning: warnings[0]?.slice(0, KEPT_CHARACTERS) ?? null,
    turns: turnMs.length,
    meanMs: Number((totalMs / Math.max(turnMs.length, 1)).toFixed(3)),
    maxMs: Number(Math.max(0, ...turnMs).toFixed(3)),
  };
}
