import { InputError } from "../core/errors.js";
import type { Standing } from "../core/match.js";
import type { Difference, Exchange, GameEvent, Replay, ResumeOptions } from "../core/replay.js";
import type { GameDefinition } from "../core/rules.js";
import { quote, spell } from "./faults.js";
import { RulesMatch } from "./match.js";
import { ejectionIn, type Heading, linesIn, type Recording, type TurnRecord } from "./recording.js";
import type { ViewMessage } from "./wire.js";

/** A replay holds orders, not states, so all but its results come from playing it again. */
export class RulesReplay implements Replay<ViewMessage> {
  readonly players: readonly { readonly id: number; readonly name: string }[];
  readonly turnCount: number;
  readonly recording: Recording;
  private readonly definition: GameDefinition;
  private readonly heading: Heading;
  private difference: Difference | null | undefined;

  constructor(definition: GameDefinition, heading: Heading, recording: Recording) {
    this.definition = definition;
    this.heading = heading;
    this.recording = recording;
    this.players = recording.players.map(({ name }, id: number) => ({ id, name }));
    this.turnCount = recording.turns.length - 1;
  }

  verify(): Difference | null {
    if (this.difference === undefined) this.difference = this.findDifference();
    return this.difference;
  }

  /** The one match before each turn, from turn 0, and once more after the last. */
  *playAgain(): Generator<RulesMatch> {
    this.expectSameRules();
    const match = this.start(false);
    for (; !match.isOver; match.step([])) yield match;
    yield match;
  }

  *exchanges(seat: number): Iterable<Exchange<ViewMessage>> {
    for (const match of this.playAgain()) {
      if (match.isOver || !match.isPlaying(seat)) return;
      const { turn, timeLimitMs } = match;
      const recordedOrders = linesIn(this.recording.turns[turn].orders[seat]);
      yield {
        turn,
        timeLimitMs,
        recordedOrders,
        prompt: match.prompt(seat),
        unitCount: match.unitCount(seat),
      };
    }
  }

  standings(): Standing[] {
    const { players, turns } = this.recording;
    return players.map(({ name, rank }, id: number): Standing => {
      const reasons = turns.flatMap(({ orders }: TurnRecord) => ejectionIn(orders[id]) ?? []);
      return { id, name, rank, score: turns[this.turnCount].scores[id], ejected: reasons[0] ?? null };
    });
  }

  *events(): Iterable<GameEvent> {
    for (const [turn, { orders }] of this.recording.turns.entries()) {
      for (const [player, deed] of orders.entries())
        if (ejectionIn(deed) !== null) yield { turn, kind: "ejection", player };
    }
  }

  resume(options: ResumeOptions): RulesMatch {
    const { size, map, turns, players } = this.recording;
    if (options.names.length !== players.length)
      throw new InputError(`--from: the replay has ${players.length} players, not ${options.names.length}`);
    if (options.turn > this.turnCount)
      throw new InputError(`--turn: the replay has turns 1 to ${this.turnCount}, not ${options.turn}`);
    this.expectSameRules(options.turn);
    const script = turns.slice(0, options.turn);
    return new RulesMatch(this.definition, this.heading, { ...options, size, map, script });
  }

  private start(record: boolean): RulesMatch {
    const { size, map, maxTurns, turns: script } = this.recording;
    const names = this.players.map(({ name }): string => name);
    const options = { names, size, map, maxTurns, script, record, seed: script[0].seed };
    return new RulesMatch(this.definition, this.heading, options);
  }

  private expectSameRules(beforeTurn: number = Number.POSITIVE_INFINITY): void {
    const difference = this.verify();
    if (difference === null || difference.turn >= beforeTurn) return;
    const { turn, subject } = difference;
    throw new InputError(
      `the rules of ${this.definition.name} do not give the game in this replay (turn ${turn}, ${subject}); they have changed since it was played, or are not deterministic`,
    );
  }

  private findDifference(): Difference | null {
    const match = this.start(true);
    for (const [turn, recorded] of this.recording.turns.entries()) {
      match.step([]);
      const computed = match.records[turn];
      const isLast = turn === this.turnCount;
      const pairs: [string, unknown, unknown][] = [
        ["orders", recorded.orders, computed.orders],
        ["scores", recorded.scores, computed.scores],
        ["the state's hash", recorded.state, computed.state],
        ["whether the game is over", isLast, match.isOver],
      ];
      if (isLast)
        pairs.push(["ranks", this.recording.players.map(({ rank }) => rank), match.referee.ranks()]);
      for (const [subject, one, other] of pairs)
        if (spell(one) !== spell(other))
          return { turn, subject, recorded: quote(one), computed: quote(other) };
    }
    return null;
  }
}
