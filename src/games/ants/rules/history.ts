import type { Board } from "./board.js";
import { ranksOf } from "./board.js";
import { isAlive, type Player } from "./pieces.js";

/** A list stops growing while its player is out, until the value next changes. */
function extend(values: number[], turn: number, value: number, isPlaying: boolean): void {
  const last = values[values.length - 1];
  if (!isPlaying && value === last) return;
  while (values.length < turn) values.push(last);
  values.push(value);
}

/** A list, and the last turn in which it changed. */
class Watched {
  values: readonly number[] | null = null;
  changedTurn: number = 0;

  note(values: readonly number[], turn: number): void {
    if (values.join() !== this.values?.join()) this.changedTurn = turn;
    this.values = values;
  }
}

/** The running records that a replay holds. */
export class History {
  readonly scores: number[][];
  readonly hives: number[][];
  readonly ranks: Watched = new Watched();
  readonly winners: Watched = new Watched();
  private readonly board: Board;

  constructor(board: Board) {
    this.board = board;
    this.scores = board.players.map((player: Player): number[] => [player.score]);
    this.hives = board.players.map((player: Player): number[] => [player.hive]);
  }

  noteTurn(): void {
    const { players, turn } = this.board;
    for (const player of players) {
      extend(this.scores[player.id], turn, player.score, isAlive(player));
      extend(this.hives[player.id], turn, player.hive, isAlive(player));
    }
    this.noteRanks();
  }

  noteRanks(): void {
    const ranks = ranksOf(this.board);
    const winners = [...ranks.keys()].filter((player: number): boolean => ranks[player] === 0);
    this.ranks.note(ranks, this.board.turn);
    this.winners.note(winners, this.board.turn);
  }
}
