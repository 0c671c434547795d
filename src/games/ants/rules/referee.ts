import type { Answer } from "../../../core/match.js";
import type { AntsMessage, EndMessage } from "../protocol/message.js";
import { Board } from "./board.js";
import { createFogs, type Fog } from "./fog.js";
import { History } from "./history.js";
import { type OrderReview, takeOrders } from "./orders.js";
import { isAlive, type Player, type Status } from "./pieces.js";
import { Resolver } from "./resolver.js";
import type { Setup } from "./setup.js";

/** The official game loop, a turn at a time. */
export class Referee {
  readonly setup: Setup;
  readonly board: Board;
  readonly resolver: Resolver;
  readonly history: History;
  /** The turn that `play` will play. */
  nextTurn: number = 0;
  /** Why the game is over. */
  ending: string | null = null;
  /** By player, for those whose orders were judged in the latest turn. */
  readonly reviews: Map<number, OrderReview> = new Map();
  /** By player, for those who have left and are owed one. */
  readonly endMessages: Map<number, EndMessage> = new Map();
  /** Sees each turn's outcome, before any bonus. */
  onTurn: () => void = (): void => {};

  private readonly fogs: readonly Fog[];

  constructor(setup: Setup) {
    const { map, settings } = setup;
    this.setup = setup;
    this.board = new Board(map);
    this.history = new History(this.board);
    setup.chance.placeFood(this.board);
    this.resolver = new Resolver(this.board, setup);
    this.fogs = createFogs(this.board, settings.viewRadius2);
    for (const id of setup.unstarted ?? []) this.eject(this.board.players[id], "crashed 0", "did not start");
  }

  messageFor(player: number): AntsMessage {
    if (this.nextTurn > 0) return { phase: "turn", turn: this.nextTurn, ...this.fogs[player].sightings() };
    const { height: rows, width: cols } = this.board.torus;
    return { phase: "setup", ...this.setup.settings, rows, cols };
  }

  play(answers: readonly (Answer | null)[]): void {
    const { board } = this;
    board.turn = this.nextTurn++;
    this.reviews.clear();
    for (const player of board.players.filter(isAlive)) {
      player.lastTurn = board.turn;
      const failure = answers[player.id]?.failure;
      if (failure) this.eject(player, failure.kind === "crash" ? "crashed" : "timeout", failure.reason);
    }
    if (board.turn > 0) this.playOrders(answers);
    this.onTurn();
    this.ending = this.resolver.endIfDue();
    if (this.ending === null) return;
    this.history.noteRanks();
    for (const player of board.players.filter(isAlive)) this.takeLeave(player);
  }

  private eject(player: Player, status: Status, reason: string): void {
    player.status = status;
    player.ejection = reason;
    this.resolver.eject(player);
  }

  private playOrders(answers: readonly (Answer | null)[]): void {
    const answered = this.board.players.filter(isAlive);
    for (const player of answered) this.fogs[player.id].markAsTold();
    // When an ejection has just decided the game, the turn is played out with no orders.
    if (!this.resolver.isDecided()) {
      for (const player of answered) this.judge(player, answers[player.id]?.lines ?? []);
    }
    this.resolver.playTurn();
    this.history.noteTurn();
    for (const player of answered) {
      this.fogs[player.id].look();
      if (isAlive(player)) continue;
      if (player.ejection === null) player.status = "eliminated";
      this.takeLeave(player);
    }
  }

  private judge(player: Player, lines: readonly string[]): void {
    const review = takeOrders(this.board, player.id, lines);
    this.reviews.set(player.id, review);
    if (this.setup.isStrict && review.invalid.length > 0) {
      this.eject(player, "invalid", `gave an invalid order: ${review.invalid[0]}`);
    }
  }

  /** Written at once, because it must not show the statuses and the bonus that are settled after it. */
  private takeLeave({ id }: Player): void {
    const { players } = this.board;
    const fog = this.fogs[id];
    const list = <Key extends keyof Player>(key: Key): (Player[Key] | null)[] =>
      [...players.keys()].map(
        (number: number): Player[Key] | null => players[fog.numbering.indexOf(number)]?.[key] ?? null,
      );
    this.endMessages.set(id, {
      phase: "end",
      playerCount: players.length,
      scores: list("score"),
      statuses: list("status"),
      playerTurns: list("lastTurn"),
      ...fog.sightings(),
    });
  }
}
