import type { Game } from "../src/core/game.js";
import type { Size } from "../src/core/match.js";
import type { BotSource } from "../src/loader/bot-source.js";
import { playSources } from "../src/match/play-seats.js";
import { decodeReplay } from "../src/replay/replay-file.js";
import type { LineUp, RecordedGame } from "./suite.js";

const SEED = 1;

/** The recording to use when the user gives none. */
export async function recordGame(game: Game, lineUp: LineUp, size?: Size): Promise<RecordedGame> {
  const sources = lineUp.map((name: string): BotSource => ({ kind: "bundled", name }));
  const { match } = await playSources(game, sources, { seed: SEED, size, record: true, timeLimits: false });
  const name = `${lineUp[0]} self-play`;
  return { name, ...(await decodeReplay(await match.encodeReplay(), name)) };
}
