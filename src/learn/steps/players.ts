import { join } from "node:path";
import type { ComparisonSummary } from "../../arena/compare/comparison.js";
import { playComparison } from "../../arena/compare/play-comparison.js";
import { type Contender, freezeContender } from "../../arena/contender.js";
import { inWholeRounds } from "../../arena/rounds.js";
import type { Run } from "../../arena/run.js";
import type { Hypotheses } from "../../arena/statistics/sprt.js";
import { blamingFile } from "../../io/files.js";
import { parseBotSettings } from "../../loader/bot-settings.js";
import { withModel } from "../../loader/with-model.js";
import { signatureIn } from "../../network/load-model.js";
import { readPlayable } from "../../network/model-file.js";
import type { Session } from "./session.js";
import type { Subject } from "./subject.js";

export interface Duel {
  readonly bots: readonly [tested: Contender, rival: Contender];
  readonly games: number;
  readonly seed: number;
  readonly sprt?: Hypotheses;
  /** Where its results file goes. */
  readonly folder: string;
}

/** The game's own bot with a model file, and perhaps a `name=value` setting. Refuses a misfit. */
export async function playerOf(
  { game, learning }: Subject,
  model: string,
  setting?: string,
): Promise<Contender> {
  const policy = readPlayable(model);
  blamingFile(model, () => learning.spaceOf(signatureIn(policy), "the model"));
  const name = [learning.player, `model=${model}`, setting ?? []].flat().join("+");
  const source = await withModel(game.name, { kind: "bundled", name: learning.player }, model);
  const parameters = setting === undefined ? {} : parseBotSettings(setting, name).parameters;
  return freezeContender(game.name, name, { ...source, parameters });
}

export function playDuel(
  session: Session,
  { bots, games, seed, sprt, folder }: Duel,
): Promise<ComparisonSummary> {
  const path = join(folder, `compare-${session.identify(bots, seed)}.jsonl`);
  return session.run(bots, { path, seed }, async (run: Run): Promise<ComparisonSummary> => {
    const options = { bots, games: inWholeRounds(games, bots.length), sprt, losses: 0 };
    const { worstLosses: _none, ...summary } = await playComparison(run, session.subject.game, options);
    return summary;
  });
}
