import { InputError } from "../../core/errors.js";
import { mixSeed } from "../../core/random.js";
import type { Meter } from "../meter.js";
import type { Job, Played, Pool, Referee } from "../pool/job.js";

/**
 * Which seed each attempt at a game has; 0 is the round's own. A passing fault needs only a second try. A seed
 * that the referee cannot play is replaced, and by the same one in every game of its round that fails.
 */
const SEED_OF_ATTEMPT: readonly number[] = [0, 0, 1, 2];
const FAULTS_SHOWN = 10;

interface Attempter {
  readonly pool: Pool;
  readonly meter: Meter;
  notify(text: string): void;
}

/** Plays until the referee gives a result. `job` is the attempt that did. Rejects if none does. */
export async function playUntilScored(run: Attempter, first: Job): Promise<{ job: Job; played: Played }> {
  const { referee } = first;
  if (referee === undefined) return { job: first, played: await run.pool.play(first) };
  for (let attempt = 0; ; attempt++) {
    const spare = SEED_OF_ATTEMPT[attempt];
    const job = spare === 0 ? first : { ...first, seed: seedFor(referee, mixSeed(first.seed, spare)) };
    const played = await run.pool.play(job);
    if (played.fault === undefined) return { job, played };
    if (attempt === SEED_OF_ATTEMPT.length - 1) {
      throw new InputError(
        `${referee.path}: the referee failed ${attempt + 1} times in a row, so the run stops; finished games are saved.\nIt last ${played.fault}`,
      );
    }
    if (++run.meter.refereeFailures > FAULTS_SHOWN) continue;
    const [cause, ...evidence] = played.fault.split("\n");
    const where = SEED_OF_ATTEMPT[attempt + 1] === 0 ? "" : " on a spare seed";
    run.notify(`the referee ${cause}, so that game is not scored, and is played again${where}`);
    if (run.meter.refereeFailures === 1) for (const line of evidence) run.notify(line);
  }
}

/** From 1 to the largest that the referee takes. */
export function seedFor(referee: Referee | undefined, seed: number): number {
  return referee ? seed % referee.maxSeed || referee.maxSeed : seed;
}
