import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { packageRoot } from "../backend/package-root.js";
import type { Bot, Sdk } from "../core/bot.js";
import { InputError, isErrorOf, messageOf } from "../core/errors.js";
import type { Game } from "../core/game.js";
import type { Answer, Clocks, Match, MatchOptions, Size } from "../core/match.js";
import type { Message, Prompt } from "../core/protocol.js";
import { Random } from "../core/random.js";
import type { GameDefinition } from "../core/rules.js";
import { shellQuote } from "../core/text.js";
import type { Backend } from "../core/tools.js";
import { loadGame } from "../loader/games.js";
import { loadBot } from "../loader/load-bot.js";
import { resolveBot } from "../loader/resolve-bot.js";
import { playSeats } from "../match/play-seats.js";
import type { PlayerResult } from "../match/run-match.js";
import { type NamedSeat, openSeat } from "../match/seats/create-seat.js";
import { ModuleSeat } from "../match/seats/module-seat.js";
import { quote, spell } from "../own-game/faults.js";
import { gameOf } from "../own-game/rules-game.js";
import type { AnyTurn } from "../own-game/sdk.js";
import { decodeReplay } from "../replay/replay-file.js";
import { createChunkReader } from "../runtime/read-messages.js";
import { audited, expectOrderSurvives } from "./audited-rules.js";
import { spoil } from "./bad-replies.js";

/** As on the command line, or what `defineBot` returned. */
type BotArgument = string | { readonly name: string; readonly sdk: Sdk };

export interface CheckGameOptions extends Pick<Clocks, "maxTurns"> {
  /** One for each seat; too few are repeated. They must be deterministic, and should give every kind of order. */
  readonly bots: readonly BotArgument[];
  /** 1, 2 and 3 by default. */
  readonly seeds?: readonly number[];
  readonly size?: Size;
  /** How many spoilt replies are tried on each seed's game. 100 by default. */
  readonly badReplies?: number;
}

/** What one seat was sent in one turn. */
interface Sent {
  readonly text: string;
  readonly message: Message;
}

/** A game that was played, by turn and then by seat. */
interface Played {
  readonly seed: number;
  readonly match: Match;
  readonly sent: readonly (readonly (Sent | undefined)[])[];
  readonly answers: readonly (readonly (Answer | null)[])[];
}

const CHUNK_CHARACTERS = 997;
/** Each spoilt reply needs the game played up to its turn. */
const SPOILT_WITHIN_TURNS = 40;
const TURNS_AFTER_SPOILING = 3;
const TOO_MANY_SEATS = 11;

/**
 * Holds a game to what the kit relies on, and rejects with the first thing that it breaks. `game` is as on the
 * command line, or what `defineGame` returned. Resolves to the names of the checks that it passed.
 */
export async function checkGame(game: string | URL | object, options: CheckGameOptions): Promise<string[]> {
  if (!(options?.bots?.length > 0)) throw new InputError("checkGame: give it bots to play the game with");
  const argument = game instanceof URL ? fileURLToPath(game) : game;
  const loaded = typeof argument === "string" ? await loadGame(argument) : gameOf(argument);
  const { definition } = await loaded.sdk();
  const examined = definition === undefined ? loaded : gameOf(audited(definition));
  return new Examination(examined, definition, options).run(typeof argument === "string" ? argument : null);
}

class Examination {
  private readonly game: Game;
  private readonly definition?: GameDefinition;
  private readonly options: CheckGameOptions;
  private readonly bots: readonly BotArgument[];
  private readonly passed: Set<string> = new Set();

  constructor(game: Game, definition: GameDefinition | undefined, options: CheckGameOptions) {
    this.game = game;
    this.definition = definition;
    this.options = options;
    const length = Math.max(options.bots.length, game.fewestSeats ?? 2);
    this.bots = Array.from({ length }, (_, seat: number) => options.bots[seat % options.bots.length]);
  }

  async run(argument: string | null): Promise<string[]> {
    const games: Played[] = [];
    for (const seed of this.options.seeds ?? [1, 2, 3]) {
      const played = await this.check("plays to its end", seed, () => this.play(seed, "wasm"));
      await this.check("is deterministic", seed, () => this.repeat(played));
      await this.check("reads its own input", seed, () => this.readWire(played));
      await this.check("records its games", seed, () => this.reopen(played));
      await this.check("survives bad orders", seed, () => this.spoilReplies(played));
      games.push(played);
    }
    const [first] = games;
    const { seed } = first;
    for (const backend of ["ts", "verify"] as const) {
      await this.check("plays alike on both backends", seed, async () =>
        this.expectSameTalk(first, await this.play(seed, backend)),
      );
    }
    const last = this.bots[this.bots.length - 1];
    if (
      argument !== null &&
      typeof last === "string" &&
      (await resolveBot(this.game.name, last)).kind !== "command"
    ) {
      const words = [process.execPath, join(packageRoot, "dist/src/cli/main.js"), "bot", argument, last];
      const piped = this.bots.with(-1, `${words.map(shellQuote).join(" ")} --no-time-limits`);
      await this.check("plays alike through a pipe", seed, async () =>
        this.expectSameTalk(first, await this.play(seed, "wasm", piped)),
      );
    }
    await this.check("ejects a bot that crashes", seed, () => this.crash(first));
    await this.check("refuses what is not its own", seed, () => this.refuse());
    return [...this.passed];
  }

  private async check<Result>(
    name: string,
    seed: number,
    work: () => Result | Promise<Result>,
  ): Promise<Result> {
    try {
      const result = await work();
      this.passed.add(name);
      return result;
    } catch (error) {
      throw new Error(`${this.game.name} fails the check "${name}" on seed ${seed}: ${messageOf(error)}`, {
        cause: error,
      });
    }
  }

  private optionsFor(seed: number, record: boolean): MatchOptions {
    const { size, maxTurns } = this.options;
    return {
      names: this.bots.map((_bot, seat: number): string => `bot ${seat}`),
      seed,
      size,
      maxTurns,
      record,
    };
  }

  private async play(
    seed: number,
    backend: Backend,
    bots: readonly BotArgument[] = this.bots,
  ): Promise<Played> {
    const sent: Sent[][] = [[]];
    const answers: (readonly (Answer | null)[])[] = [];
    const problems: unknown[] = [];
    const openers = bots.map((bot: BotArgument) => () => this.open(bot, backend, problems));
    const { match, players } = await playSeats(this.game, openers, {
      ...this.optionsFor(seed, true),
      backend,
      timeLimits: false,
      onPrompt: (seat: number, prompt: Prompt): void => {
        sent[answers.length][seat] = { text: prompt.text(), message: prompt.message() };
      },
      onTurn: (_turn: number, given: readonly (Answer | null)[]): void => {
        if (problems.length > 0) throw problems[0];
        answers.push(given);
        sent.push([]);
      },
    });
    for (const { name, ejected, warnings } of players) {
      if (ejected !== null) throw new Error(`${name} was ejected: ${ejected}`);
      if (warnings.length > 0) throw new Error(`${name} ${warnings[0]}`);
    }
    if (!players.some(({ rank }: PlayerResult): boolean => rank === 1)) throw new Error("nobody has rank 1");
    return { seed, match, sent, answers };
  }

  /** Modules play on this thread, where their orders can be seen before they become text. */
  private async open(argument: BotArgument, backend: Backend, problems: unknown[]): Promise<NamedSeat> {
    const { game, definition } = this;
    const options = { backend, timeLimits: false };
    const source = typeof argument === "string" ? await resolveBot(game.name, argument) : null;
    if (source?.kind === "command") return openSeat(game, source, options);
    const bot = source === null ? (argument as Bot) : await loadBot(game.name, source);
    const play = (turn: AnyTurn, memory: unknown): unknown => {
      const view = structuredClone(turn.view);
      const result = bot.play(turn, memory);
      try {
        for (const order of turn.orders)
          expectOrderSurvives((definition as GameDefinition).protocol, order, view);
      } catch (error) {
        problems.push(error);
      }
      return result;
    };
    const seat = new ModuleSeat(definition ? { ...bot, play } : bot, {
      ...options,
      parameters: source?.parameters,
    });
    return { name: bot.name, seat };
  }

  /** Two matches take turns, so that whatever they share outside their states shows. */
  private repeat({ seed, match, sent, answers }: Played): void {
    const twins = [0, 1].map((): Match => this.game.createMatch(this.optionsFor(seed, false)));
    for (const [turn, given] of answers.entries()) {
      for (const twin of twins) {
        const texts = given.map(
          (_answer, seat) => !twin.isOver && twin.isPlaying(seat) && twin.prompt(seat).text(),
        );
        const before = given.map((_answer, seat: number) => sent[turn][seat]?.text ?? false);
        expectEqual(`with the same seed and orders, turn ${turn}'s input`, before, texts);
        twin.step(given);
      }
    }
    const endOf = (ended: Match): unknown => ended.isOver && ended.standings().map(({ rank }) => rank);
    for (const twin of twins)
      expectEqual("with the same seed and orders, the result", endOf(match), endOf(twin));
  }

  private readWire({ sent }: Played): void {
    for (const seat of this.bots.keys()) {
      const own = sent.flatMap((turn) => turn[seat] ?? []);
      const wire = own.map(({ text }: Sent): string => text.replaceAll("\n", "\r\n")).join("");
      const read = createChunkReader(this.game.protocol);
      const messages: Message[] = [];
      for (let start = 0; start < wire.length; start += CHUNK_CHARACTERS)
        messages.push(...read(wire.slice(start, start + CHUNK_CHARACTERS)));
      expectEqual(
        `what seat ${seat} reads from text with CRLF`,
        own.map(({ message }: Sent) => message),
        messages,
      );
    }
  }

  private async reopen({ seed, match, sent, answers }: Played): Promise<void> {
    const { game } = this;
    const { replay } = await decodeReplay(await match.encodeReplay(), "the replay", game);
    expectEqual("the difference that verify finds", null, replay.verify());
    expectEqual("the replay's standings", match.standings(), replay.standings());
    for (const seat of this.bots.keys()) {
      const exchanges = Array.from(replay.exchanges(seat), ({ turn, prompt, recordedOrders }) => ({
        text: prompt.text(),
        orders: turn === 0 ? [] : recordedOrders,
      }));
      expectEqual(`the replay's turns of seat ${seat}`, this.talkOf({ sent, answers }, seat), exchanges);
    }
    const turn = Math.ceil(replay.turnCount / 2);
    if (turn > 0) {
      const resumed = replay.resume({ ...this.optionsFor(seed, false), turn });
      while (resumed.turn < turn) resumed.step(answers[resumed.turn]);
      const seat = answers[turn].findIndex((answer: Answer | null): boolean => answer !== null);
      expectEqual(`resumed at turn ${turn}, the input`, sent[turn][seat]?.text, resumed.prompt(seat).text());
    }
    game.film?.(replay);
  }

  /** The rules may eject the bot or ignore the order, but must not throw. */
  private spoilReplies({ seed, answers }: Played): void {
    const random = new Random(seed);
    const replies = answers
      .slice(1)
      .flatMap((given) => given.flatMap((answer) => (answer ? [answer.lines] : [])));
    const lastTurn = Math.min(answers.length - 1, SPOILT_WITHIN_TURNS);
    for (let left = lastTurn > 0 ? (this.options.badReplies ?? 100) : 0; left > 0; left--) {
      const turn = 1 + random.integer(lastTurn);
      const seat = random.pick([...answers[turn].keys()].filter((seat) => answers[turn][seat] !== null));
      const answer = answers[turn][seat] as Answer;
      const lines = spoil(answer.lines, replies, random);
      const script = answers.with(turn, answers[turn].with(seat, { ...answer, lines }));
      try {
        this.perform(seed, script.slice(0, turn + 1 + TURNS_AFTER_SPOILING), false);
      } catch (error) {
        throw new Error(`after seat ${seat} answers ${quote(lines)} in turn ${turn}: ${messageOf(error)}`);
      }
    }
  }

  private async crash({ seed, answers }: Played): Promise<void> {
    const failure = { kind: "crash", reason: "exited with status 3" } as const;
    const match = this.perform(seed, [answers[0].with(0, { lines: [], milliseconds: 0, failure })], true);
    // The others give no orders from here on, and are ejected in their turn.
    const silence = { lines: [], milliseconds: 0, failure: { ...failure, reason: "resigned" } };
    if (!match.isOver) match.step(answers[1].map((answer, seat) => (match.isPlaying(seat) ? answer : null)));
    while (!match.isOver) match.step(this.bots.map((_bot, seat) => (match.isPlaying(seat) ? silence : null)));
    const [crashed, ...others] = match.standings();
    if (!crashed.ejected?.includes(failure.reason) || others.some(({ rank }) => rank >= crashed.rank))
      throw new Error(`expected seat 0 to be last, with the reason, not ${quote(match.standings())}`);
    const { replay } = await decodeReplay(await match.encodeReplay(), "the replay", this.game);
    expectEqual("the difference that verify finds", null, replay.verify());
  }

  private refuse(): void {
    for (const document of [null, 7, "text", [], {}])
      if (this.game.recognises(document)) throw new Error(`it takes ${spell(document)} for a replay`);
    try {
      this.game.createMatch({ names: Array(TOO_MANY_SEATS).fill("bot"), seed: 1, record: false });
    } catch (error) {
      if (isErrorOf(InputError, error)) return;
      throw error;
    }
    throw new Error(`it seats ${TOO_MANY_SEATS} bots`);
  }

  /** Plays the answers for as long as there are any and the game goes on. */
  private perform(seed: number, script: Played["answers"], record: boolean): Match {
    const match = this.game.createMatch(this.optionsFor(seed, record));
    for (const given of script) {
      const asked = given.map((answer, seat: number) => (match.isPlaying(seat) ? answer : null));
      if (match.isOver || asked.some((answer, seat) => answer === null && match.isPlaying(seat))) break;
      match.step(asked);
    }
    return match;
  }

  private talkOf({ sent, answers }: Pick<Played, "sent" | "answers">, seat: number): unknown[] {
    return answers.flatMap((given, turn: number): unknown[] => {
      const lines = given[seat]?.lines;
      return lines
        ? [{ text: sent[turn][seat]?.text, orders: turn === 0 ? [] : this.game.ordersIn(lines) }]
        : [];
    });
  }

  private expectSameTalk(one: Played, other: Played): void {
    for (const seat of this.bots.keys())
      expectEqual(`the turns of seat ${seat}`, this.talkOf(one, seat), this.talkOf(other, seat));
  }
}

/** Of two lists, it quotes the first items that differ. */
function expectEqual(subject: string, expected: unknown, actual: unknown): void {
  if (isDeepStrictEqual(expected, actual)) return;
  if (Array.isArray(expected) && Array.isArray(actual) && expected.length === actual.length) {
    const at = expected.findIndex((item: unknown, index: number) => !isDeepStrictEqual(item, actual[index]));
    expectEqual(`${subject} [${at}]`, expected[at], actual[at]);
  }
  throw new Error(`${subject} should be ${quote(expected)}, and is ${quote(actual)}`);
}
