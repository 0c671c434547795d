import type { ComparisonSummary } from "../../arena/compare/comparison.js";
import { resolveContenders } from "../../arena/contender.js";
import { checkCounts } from "./lesson.js";
import { givenModel, playDuel, playerOf } from "./players.js";
import { type ArenaOptions, Session } from "./session.js";
import type { Subject } from "./subject.js";

export interface EvaluateOptions extends ArenaOptions {
  /** A model file. */
  readonly model: string;
  /** `<bot>` arguments. By default, the bots whose games the preset learns from first. */
  readonly against?: readonly string[];
  /** For each pairing; 200 by default. */
  readonly games?: number;
  /** Also play the same bot with untrained weights and with the fixed rules. On by default. */
  readonly baselines?: boolean;
  /** Ends each game after this turn at the latest. */
  readonly maxTurns?: number;
  /** The folder of results files; `results` by default. */
  readonly results?: string;
}

export interface Pairing extends ComparisonSummary {
  /** `model`, or a baseline's setting, with the name of a task's rule. */
  readonly player: string;
  readonly opponent: string;
}

export interface EvaluateReport {
  readonly model: string;
  readonly finished: boolean;
  readonly pairings: readonly Pairing[];
}

interface Entrant {
  readonly title: string;
  readonly setting?: string;
}

function baselinesOf({ task, sets }: Subject): Entrant[] {
  const settings = ["untrained=1", ...(sets?.baselines ?? [])];
  return [
    ...settings.map((setting: string): Entrant => ({ title: setting, setting })),
    ...Object.keys(task.rules ?? {}).map(
      (name: string, index: number): Entrant => ({
        title: `rule=${index + 1} (${name})`,
        setting: `rule=${index + 1}`,
      }),
    ),
  ];
}

/** Plays a model and its baselines against each opponent, all on the same maps from both seats. */
export async function evaluate(options: EvaluateOptions): Promise<EvaluateReport> {
  const playPairings = async (session: Session): Promise<EvaluateReport> => {
    const { game, recipe, seed } = session.subject;
    const {
      model,
      against = recipe.opening.tables.flat(),
      games = 200,
      baselines = true,
      results = "results",
    } = options;
    checkCounts({ games });
    session.checkTable(2);
    const opponents = await resolveContenders(game.name, [...new Set(against)]);
    const pairings: Pairing[] = [];
    const playerWith = await playerOf(session.subject);
    const entrants: Entrant[] = [{ title: "model" }, ...(baselines ? baselinesOf(session.subject) : [])];
    for (const { title, setting } of entrants) {
      const player = await session.unlessStopped(playerWith(model, setting));
      if (player === null) return { model, finished: false, pairings };
      for (const opponent of opponents) {
        const summary = await playDuel(session, { bots: [player, opponent], games, seed, folder: results });
        pairings.push({ player: title, opponent: opponent.name, ...summary });
        if (session.signal.aborted) return { model, finished: false, pairings };
      }
    }
    return { model, finished: true, pairings };
  };
  return Session.during(options, playPairings, {
    maxTurns: options.maxTurns,
    given: givenModel(options.model),
  });
}
