import { once } from "node:events";
import { InputError } from "../../core/errors.js";
import type { Contender } from "../contender.js";
import { playUntilScored } from "../referee/attempts.js";
import type { Run } from "../run.js";

/**
 * Takes each candidate through a game's set-up exchange, where its games will be played, and throws for one
 * that is ejected there. `others` fill spare seats. False if the run was stopped first.
 */
export async function tryOut(
  run: Run,
  seats: number,
  candidates: readonly Contender[],
  others: readonly Contender[],
): Promise<boolean> {
  const { conditions, pool, signal } = run;
  // A bot meets itself only if there is nobody else: two copies may fight over a file or a port.
  const everyone = [...candidates, ...others];
  let next = 0;
  const tryTables = async (): Promise<void> => {
    while (next < candidates.length && !signal.aborted) {
      const first = next;
      next += seats;
      const table = Array.from({ length: seats }, (_, seat) => everyone[(first + seat) % everyone.length]);
      const bots = table.map(({ source }) => source);
      const { outcome } = await pool.play({ ...conditions, seed: 1, bots, lastTurn: 0 });
      for (const [seat, { name }] of candidates.slice(first, first + seats).entries()) {
        const { ejected, stderrTail } = outcome.seats[seat];
        if (ejected === null) continue;
        const lastWords = stderrTail?.trim() ? `\n${stderrTail.trimEnd().replace(/^/gm, "  | ")}` : "";
        throw new InputError(`bot "${name}" cannot start, so no bot was added: ${ejected}${lastWords}`);
      }
    }
  };
  // An outside referee has no set-up to stop after. One game shows that it works, before a new ladder is bound to it.
  const tryReferee = async (): Promise<void> => {
    if (others.length > 0 || candidates.length === 0) return;
    const bots = Array.from({ length: seats }, (_, seat) => everyone[seat % everyone.length].source);
    await playUntilScored(run, { ...conditions, seed: 1, bots });
  };
  const trials = conditions.referee ? [tryReferee()] : Array.from({ length: pool.capacity }, tryTables);
  await Promise.race([Promise.all(trials), once(signal, "abort")]);
  return !signal.aborted;
}
