import { join } from "node:path";
import type { ComparisonSummary } from "../../arena/compare/comparison.js";
import { playComparison } from "../../arena/compare/play-comparison.js";
import { type Contender, freezeContender } from "../../arena/contender.js";
import { inWholeRounds } from "../../arena/rounds.js";
import type { Run } from "../../arena/run.js";
import type { Hypotheses } from "../../arena/statistics/sprt.js";
import type { Signature } from "../../core/task.js";
import { blamingFile } from "../../io/files.js";
import { parseBotSettings } from "../../loader/bot-settings.js";
import { taskPlayer, withModel } from "../../loader/with-model.js";
import { signatureIn } from "../../network/load-model.js";
import { readPlayable } from "../../network/model-file.js";
import type { Session } from "./session.js";
import type { Given, Subject } from "./subject.js";

export interface Duel {
  readonly bots: readonly [tested: Contender, rival: Contender];
  readonly games: number;
  readonly seed: number;
  readonly sprt?: Hypotheses;
  /** Where its results file goes. */
  readonly folder: string;
}

/** The bot that plays a model file, perhaps with `name=value` settings. */
export type Player = (model: string, setting?: string) => Promise<Contender>;

export async function playerOf({ game, sets, name: { task } }: Subject): Promise<Player> {
  const withFile = sets
    ? (model: string) => withModel(game.name, { kind: "bundled", name: sets.player }, model)
    : await taskPlayer(game.name, task?.path);
  return async (model: string, setting?: string): Promise<Contender> => {
    const source = await withFile(model);
    const name = [source.name, `model=${model}`, setting ?? []].flat().join("+");
    const parameters = setting === undefined ? {} : parseBotSettings(setting, name).parameters;
    return freezeContender(game.name, name, { ...source, parameters });
  };
}

/** A model file of either kind, for `subjectOf`. */
export function givenModel(path: string): Given {
  const policy = readPlayable(path);
  return { signature: blamingFile(path, (): Signature => signatureIn(policy)), title: `${path}: the model` };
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
