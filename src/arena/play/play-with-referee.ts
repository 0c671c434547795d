import { InputError } from "../../core/errors.js";
import { summariseLatency } from "../../core/latency.js";
import { randomSeed } from "../options.js";
import type { Referee, SeatOutcome } from "../pool/job.js";
import { seedFor } from "../referee/attempts.js";
import { refereeContest } from "../referee/contest.js";
import { playRefereed } from "../referee/play-refereed.js";
import { outputsOf } from "../with-run.js";
import type { PlayerReport, PlayOptions, PlayReport } from "./play-types.js";

/** What only the rules could tell is 0. */
export async function playWithReferee(options: PlayOptions): Promise<PlayReport> {
  const contest = refereeContest(options);
  const { conditions } = contest;
  const referee = conditions.referee as Referee;
  const { signal, seed = seedFor(referee, randomSeed()) } = options;
  contest.checkSeats(options.bots.length);
  const bots = await contest.resolveBots(options.bots);
  const outputs = outputsOf(options, bots, conditions);
  const file =
    options.replay === undefined ? null : await outputs.claim(options.replay, contest.replays.kind);
  const sources = bots.map(({ source }) => source);
  signal?.throwIfAborted();
  const job = { ...conditions, seed, bots: sources, replay: file ? ("always" as const) : undefined };
  const { outcome, replay, fault } = await playRefereed(job, referee, signal);
  signal?.throwIfAborted();
  if (fault !== undefined)
    throw new InputError(`${referee.path}: the game is not scored: the referee ${fault}`);
  if (file !== null && replay === undefined)
    throw new InputError(`--replay: the referee wrote no file with the replayEnding ${referee.replayEnding}`);
  if (replay !== undefined) file?.write(replay);
  const players = outcome.seats.map(
    ({ rank, score, ejected, stderrTail, warning }: SeatOutcome, id: number): PlayerReport => ({
      id,
      name: bots[id].name,
      rank,
      score: score ?? null,
      ejected,
      latency: summariseLatency([]),
      peakUnits: 0,
      stderrTail,
      warnings: warning === null ? [] : [`had a warning: ${warning}`],
      log: null,
    }),
  );
  const { game, backend } = conditions;
  return { game, seed, backend, turns: 0, units: "", replay: file?.path ?? null, page: null, players };
}
