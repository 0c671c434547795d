import type { Answer, Match, Standing } from "../../../core/match.js";
import type { Prompt } from "../../../core/protocol.js";
import { STILL } from "../../../grid/torus.js";
import { abandonSquares, copyFrame, type GameMap, turnLimit } from "../board.js";
import { type Halite1Message, timeLimitOf } from "../protocol/message.js";
import { cutName, nameOfSilentBot, withoutCarriageReturn } from "../protocol/reply.js";
import { encodeRecording, type Recording } from "../replay/recording.js";
import { Halite1State } from "../simulation/flat.js";
import { refereeKernels, type Table } from "./kernels.js";
import { setupPrompt, turnPrompt } from "./prompts.js";

export interface Contestant {
  readonly id: number;
  /** Stands in for the name of a bot that never gave one. */
  readonly label: string;
  name: string | null;
  ejected: string | null;
}

/** The simulation's step, with the protocol around it. */
export class Halite1Match implements Match<Halite1Message> {
  turn: number = 0;
  isOver: boolean = false;
  readonly players: readonly Contestant[];
  private readonly state: Halite1State;
  private readonly board: Table;
  private readonly history: Pick<Recording, "frames" | "moves"> | null;
  private readonly maxTurns?: number;
  private boardPrompt: Prompt<Halite1Message>;

  /** `map` holds one start square for each label. */
  constructor(map: GameMap, labels: readonly string[], record: boolean, maxTurns?: number) {
    if (maxTurns !== undefined && maxTurns < turnLimit(map)) this.maxTurns = maxTurns;
    this.state = Halite1State.of(map, { playerCount: labels.length, turnsPlayed: 0, maxTurns });
    const { width, height, owners, strengths, productions } = this.state;
    this.board = { width, height, owners, strengths, productions, moves: this.state.createOrders() };
    this.history = record ? { frames: [copyFrame(map)], moves: [] } : null;
    this.boardPrompt = turnPrompt(this.board);
    this.players = labels.map(
      (label: string, seat: number): Contestant => ({ id: seat + 1, label, name: null, ejected: null }),
    );
  }

  get timeLimitMs(): number {
    return timeLimitOf(this.turn);
  }

  isPlaying(seat: number): boolean {
    return this.unitCount(seat) > 0;
  }

  prompt(seat: number): Prompt<Halite1Message> {
    return this.turn === 0 ? setupPrompt(this.board, seat + 1) : this.boardPrompt;
  }

  step(answers: readonly (Answer | null)[]): void {
    const { board, players, turn, state } = this;
    board.moves.fill(STILL);
    answers.forEach((answer: Answer | null, seat: number): void => {
      if (answer !== null) this.judge(players[seat], answer);
    });
    if (turn > 0) this.playTurn();
    else state.takeStock();
    this.isOver = state.isOver;
    this.boardPrompt = turnPrompt(board);
    this.turn++;
  }

  farewell(): null {
    return null;
  }

  unitCount(seat: number): number {
    return this.state.careerOf(seat + 1).territory;
  }

  lastFrameAlive(seat: number): number {
    return (this.state.careerOf(seat + 1).diedIn ?? this.turn) - 1;
  }

  /** As the official engine prints and records it. */
  officialName(seat: number): string {
    return this.players[seat].name ?? nameOfSilentBot(seat + 1);
  }

  standings(): Standing[] {
    const ranking = this.state.standings();
    return this.players.map(
      (player: Contestant): Standing => ({
        id: player.id,
        name: player.name ?? player.label,
        rank: ranking[player.id - 1].rank,
        ejected: player.ejected,
      }),
    );
  }

  async encodeReplay(): Promise<Uint8Array> {
    if (this.history === null) throw new Error("this game was not recorded");
    const names = this.players.map(({ id }: Contestant): string => this.officialName(id - 1));
    return encodeRecording({ terrain: this.board, names, maxTurns: this.maxTurns, ...this.history });
  }

  private judge(player: Contestant, { lines, failure }: Answer): void {
    const line = withoutCarriageReturn(lines[0] ?? "");
    if (failure !== null) this.eject(player, failure.reason);
    else if (this.turn === 0) player.name = cutName(line);
    else if (!refereeKernels().enterOrders(this.board, player.id, line))
      this.eject(player, describeIllegal(line));
  }

  private eject(player: Contestant, reason: string): void {
    player.ejected = reason;
    abandonSquares(this.board, player.id);
  }

  private playTurn(): void {
    this.state.play(this.board.moves);
    this.history?.frames.push(copyFrame(this.board));
    this.history?.moves.push(this.board.moves.slice());
  }
}

function describeIllegal(line: string): string {
  const start = line.search(/[^\d ]/);
  if (start < 0) return "sent a line of over 4 MiB";
  return `sent more than digits and spaces: ${JSON.stringify(line.slice(start, start + 60))}`;
}
