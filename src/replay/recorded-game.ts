import { fileURLToPath } from "node:url";
import type { Bot, Sdk } from "../core/bot.js";
import { InputError } from "../core/errors.js";
import type { Standing } from "../core/match.js";
import type { Difference, Exchange, GameEvent, Replay } from "../core/replay.js";
import { type SceneSettings, sceneTools } from "../runtime/scene-tools.js";
import { readReplayFile, seatOfPlayer } from "./replay-file.js";

export interface ReplayOptions {
  /** A bundled game's name or a module's path. A replay of any other game is refused. */
  readonly game?: string;
}

/** As for `createTurn`. A bot fits this, and so lends the turn its parameters. */
export interface TurnOptions extends SceneSettings<string>, Partial<Pick<Bot, "sdk">> {}

/** Reads a replay of any game, compressed or not. `Turn` is that game's. */
export async function readReplay<Turn = unknown>(
  file: string | URL,
  options: ReplayOptions = {},
): Promise<RecordedGame<Turn>> {
  const path = file instanceof URL ? fileURLToPath(file) : file;
  const { game, replay } = await readReplayFile(path, options.game);
  return new RecordedGame<Turn>(path, replay, await game.sdk());
}

/** Players go by the game's own numbers, and turns count from 1. */
export class RecordedGame<Turn = unknown> {
  readonly game: string;
  /** In seat order, with their results. */
  readonly players: readonly Standing[];
  readonly turnCount: number;
  readonly #path: string;
  readonly #replay: Replay;
  readonly #sdk: Sdk;

  constructor(path: string, replay: Replay, sdk: Sdk) {
    this.game = sdk.game;
    this.players = replay.standings();
    this.turnCount = replay.turnCount;
    this.#path = path;
    this.#replay = replay;
    this.#sdk = sdk;
  }

  /** The turn as that player saw it, with no orders yet. Each call reads the game from its start. */
  turnAt(number: number, player: number, options: TurnOptions = {}): Turn {
    return this.#find(this.#read(player, options), number, player).seen;
  }

  /** Every turn that the player was asked for, in one pass. Each is valid until the next. */
  *turns(player: number, options: TurnOptions = {}): Generator<Turn> {
    for (const { turn, seen } of this.#read(player, options)) if (turn > 0) yield seen;
  }

  /** What the player ordered, in the syntax of the protocol. */
  ordersAt(number: number, player: number): readonly string[] {
    return this.#find(this.#exchanges(player), number, player).recordedOrders;
  }

  /** In the order of the turns. */
  events(): GameEvent[] {
    return [...this.#replay.events()];
  }

  /** Null if the game follows the rules. */
  verify(): Difference | null {
    return this.#replay.verify();
  }

  expectGame(name: string): void {
    if (name !== this.game)
      throw new InputError(`${this.#path}: is a replay of ${this.game}, not of ${name}`);
  }

  #exchanges(player: number): Iterable<Exchange> {
    return this.#replay.exchanges(seatOfPlayer(this.#replay, player, this.#path));
  }

  *#read(player: number, options: TurnOptions): Generator<{ turn: number; seen: Turn }> {
    const { sdk = this.#sdk } = options;
    this.expectGame(sdk.game);
    const reader = sdk.createPlayer("replay", sceneTools(options));
    for (const { turn, prompt } of this.#exchanges(player)) {
      yield { turn, seen: reader.read(prompt.message()) as Turn };
    }
  }

  #find<Item extends { readonly turn: number }>(items: Iterable<Item>, number: number, player: number): Item {
    let last = 0;
    for (const item of items) {
      if (item.turn === number && number > 0) return item;
      last = item.turn;
    }
    const played = last === 0 ? "no turn" : `turns 1 to ${last}`;
    throw new InputError(`${this.#path}: player ${player} played ${played}, not turn ${number}`);
  }
}
