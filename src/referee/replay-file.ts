import { InputError, messageOf } from "../core/errors.js";
import type { Game, GameRegistry } from "../core/game.js";
import type { Replay } from "../core/replay.js";
import { decompress } from "./compression.js";
import { blamingFile, readBytes } from "./files.js";

/** After decompression. The largest real replays are about a tenth of this. */
export const MAX_REPLAY_BYTES: number = 256 * 2 ** 20;

export interface OpenedReplay {
  readonly game: Game;
  readonly replay: Replay;
  /** The parsed JSON, which `game.openReplay` has accepted. */
  readonly document: unknown;
}

/** Opens any registered game's replay, compressed or not. Every error names the file and the cause. */
export function readReplayFile(path: string, registry: GameRegistry): Promise<OpenedReplay> {
  return decodeReplay(readBytes(path, MAX_REPLAY_BYTES), path, registry);
}

/** `label` names the replay in errors. */
export async function decodeReplay(
  bytes: Uint8Array,
  label: string,
  registry: GameRegistry,
): Promise<OpenedReplay> {
  const content = await decompress(Buffer.from(bytes), MAX_REPLAY_BYTES).catch((error: unknown): never => {
    throw new InputError(`${label}: ${messageOf(error)}`);
  });
  const text = new TextDecoder().decode(content);
  const document = blamingFile(label, (): unknown => parseJson(text));
  const titles: string[] = [];
  for (const load of Object.values(registry)) {
    const { game } = await load();
    if (game.recognises(document)) {
      return { game, document, replay: blamingFile(label, (): Replay => game.openReplay(document, text)) };
    }
    titles.push(game.title);
  }
  const anyOf = new Intl.ListFormat("en", { type: "disjunction" }).format(titles);
  throw new InputError(`${label}: is JSON, but not a replay of ${anyOf}`);
}

function parseJson(text: string): unknown {
  if (text.trim() === "") throw new InputError("is empty");
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`is not a replay, or is cut short (${messageOf(error)})`);
  }
}

/** The seat of the game's own player number, as given to `--player`. */
export function seatOfPlayer(replay: Replay, playerId: number): number {
  const ids = replay.players.map((player: { id: number }): number => player.id);
  if (ids.includes(playerId)) return ids.indexOf(playerId);
  throw new InputError(`--player: this game has players ${ids.join(", ")}, not ${playerId}`);
}
