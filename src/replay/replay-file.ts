import { closeSync, openSync, readSync, statSync } from "node:fs";
import { InputError, messageOf } from "../core/errors.js";
import type { Game } from "../core/game.js";
import type { Replay } from "../core/replay.js";
import { printable } from "../core/text.js";
import { decompress, peek } from "../io/compression.js";
import { blamingFile, readBytes } from "../io/files.js";
import { type ParsedJson, parseLargeJson } from "../io/large-json.js";
import { asGame, gameOfReplay, gamesAtHand } from "../loader/games.js";
import { isRecording, readHeading } from "../own-game/recording.js";
import { adviceOn, adviceOnArchive } from "./lookalikes.js";
import { gameNamedBy } from "./named-game.js";

/** After decompression. The largest real replays are about a tenth of this. */
export const MAX_REPLAY_BYTES: number = 256 * 2 ** 20;
const PEEKED_BYTES = 4096;

export interface GameOption {
  /** The replay's game, as `<game>`. Needed for a module that you have not yet used in this project. */
  readonly game?: string;
}

export interface OpenedReplay {
  readonly game: Game;
  readonly replay: Replay;
  /** The parsed JSON, which `game.openReplay` has accepted. */
  readonly document: unknown;
}

/** Opens a replay of `game`, or of any, compressed or not. Every error names the file and the cause. */
export async function readReplayFile(path: string, game?: Game | string): Promise<OpenedReplay> {
  return decodeReplay(readReplayBytes(path), path, game);
}

/** An archive is named as one before it is read, since a day's replays pass the limit of size. */
export function readReplayBytes(path: string): Buffer {
  blamingFile(path, (): void => {
    if (!statSync(path).isFile()) return;
    const start = Buffer.alloc(PEEKED_BYTES);
    const descriptor = openSync(path, "r");
    const length = readSync(descriptor, start, 0, start.length, 0);
    closeSync(descriptor);
    const advice = adviceOnArchive(peek(start.subarray(0, length)));
    if (advice !== undefined) throw new InputError(advice);
  });
  return readBytes(path, MAX_REPLAY_BYTES);
}

/** `label` names the replay in errors. */
export async function decodeReplay(
  bytes: Uint8Array,
  label: string,
  expected?: Game | string,
): Promise<OpenedReplay> {
  const content = await decompress(bytes, MAX_REPLAY_BYTES).catch((error: unknown): never => {
    throw new InputError(`${label}: ${messageOf(error)}`);
  });
  const { document, text } = blamingFile(label, (): ParsedJson => parseJson(content));
  const heading = isRecording(document) ? blamingFile(label, () => readHeading(document)) : null;
  const wanted = expected === undefined ? null : await asGame(expected);
  const candidates = wanted === null ? gamesAtHand() : [wanted, ...gamesAtHand()];
  let game = await gameOfReplay(document, candidates);
  const recorded = game?.name ?? heading?.game;
  if (wanted !== null && recorded !== undefined && game !== wanted)
    throw new InputError(`${label}: is a replay of ${printable(recorded)}, not of ${wanted.name}`);
  if (heading !== null) game ??= await gameNamedBy(heading, label);
  if (game !== null) {
    return { game, document, replay: blamingFile(label, (): Replay => game.openReplay(document, text)) };
  }
  const titles = (wanted ? [wanted] : await Promise.all(candidates.map(asGame))).map(({ title }) => title);
  const anyOf = new Intl.ListFormat("en", { type: "disjunction" }).format(titles);
  throw new InputError(`${label}: ${adviceOn(content) ?? `is JSON, but not a replay of ${anyOf}`}`);
}

function parseJson(content: Uint8Array): ParsedJson {
  try {
    return parseLargeJson(content);
  } catch (error) {
    if (new TextDecoder().decode(content).trim() === "") throw new InputError("is empty");
    const cause = printable(messageOf(error));
    throw new InputError(adviceOn(content) ?? `is not a replay, or is cut short (${cause})`);
  }
}

/** The seat of the game's own player number. `label` starts the error. */
export function seatOfPlayer(replay: Replay, playerId: number, label: string = "--player"): number {
  const ids = replay.players.map((player: { id: number }): number => player.id);
  if (ids.includes(playerId)) return ids.indexOf(playerId);
  throw new InputError(`${label}: this game has players ${ids.join(", ")}, not ${playerId}`);
}
