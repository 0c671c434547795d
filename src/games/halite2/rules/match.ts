import type { Answer, Failure, Match, Standing } from "../../../core/match.js";
import type { Prompt } from "../../../core/protocol.js";
import { judgeReply, type Offence, readName } from "../protocol/judge-reply.js";
import type { Halite2Message } from "../protocol/message.js";
import type { Order } from "../protocol/orders.js";
import { StatePrompts } from "../protocol/state-prompts.js";
import type { PlayerStats } from "../replay/format.js";
import { Recorder } from "../replay/recorder.js";
import type { Constants } from "./constants.js";
import type { Profile } from "./imitation/profiles.js";
import { playersStillIn, Ranking } from "./ranking.js";
import { playTurn } from "./turn.js";
import { type Layout, type Player, World } from "./world.js";

const SILENCE: Answer = { lines: [], milliseconds: 0, failure: { kind: "timeout", reason: "gave no reply" } };

export function timeLimitOn(turn: number): number {
  return turn === 0 ? 60_000 : 2000;
}

export interface MatchSetup {
  readonly layout: Layout;
  readonly constants: Constants;
  readonly profile: Profile;
  readonly seed: number;
  readonly record: boolean;
  /** One for each player. */
  readonly names: readonly string[];
  /** Keep `names`, whatever the bots call themselves. */
  readonly overrideNames?: boolean;
}

/** What is known of a bot, as against its fleet. */
export interface Entrant {
  name: string;
  ejection: { readonly turn: number; readonly cause: Failure | Offence } | null;
  turnsBegun: number;
  setupMs: number;
  totalMs: number;
  slowestMs: number;
}

export class Halite2Match implements Match<Halite2Message> {
  turn: number = 0;
  isOver: boolean = false;
  /** A solo player has ended the game with `q`. */
  isAbandoned: boolean = false;
  readonly world: World;
  readonly entrants: readonly Entrant[];
  readonly recorder: Recorder | null;
  private readonly ranking: Ranking;
  private readonly turnLimit: number;
  private playersIn: readonly Player[];
  private prompts: StatePrompts;

  constructor(private readonly setup: MatchSetup) {
    const { layout, constants } = setup;
    this.world = new World(layout, constants, setup.profile);
    this.recorder = setup.record ? new Recorder(this.world, setup.seed) : null;
    this.world.witness = this.recorder;
    this.ranking = new Ranking(this.world, setup.seed);
    this.turnLimit = Math.min(constants.MAX_TURNS, 100 + Math.trunc(Math.sqrt(layout.width * layout.height)));
    this.playersIn = this.world.players;
    this.prompts = new StatePrompts(this.world, "setup");
    this.entrants = setup.names.map((name: string): Entrant => {
      return { name, ejection: null, turnsBegun: 0, setupMs: 0, totalMs: 0, slowestMs: 0 };
    });
  }

  get timeLimitMs(): number {
    return timeLimitOn(this.turn);
  }

  isPlaying(seat: number): boolean {
    return !this.isOver && this.playersIn.includes(this.world.players[seat]);
  }

  prompt(seat: number): Prompt<Halite2Message> {
    return this.prompts.to(seat);
  }

  step(answers: readonly (Answer | null)[]): void {
    if (this.turn === 0) this.takeNames(answers);
    else this.takeOrders(answers);
    const fewestToGoOn = Math.min(2, this.entrants.length);
    this.isOver = this.isAbandoned || this.turn >= this.turnLimit || this.playersIn.length < fewestToGoOn;
    if (this.isOver) this.ranking.place(this.playersIn);
    this.turn++;
    this.prompts = new StatePrompts(this.world, "turn");
  }

  farewell(): null {
    return null;
  }

  unitCount(seat: number): number {
    return this.world.players[seat].ships.length;
  }

  standings(): Standing[] {
    return this.entrants.map(({ name, ejection }: Entrant, id: number): Standing => {
      const when = ejection?.turn === 0 ? "at start-up" : `on turn ${ejection?.turn}`;
      const ejected = ejection && `${when}, ${ejection.cause.reason}`;
      return { id, name, rank: this.ranking.rankOf(this.world.players[id]), ejected };
    });
  }

  /** As the official engine reports them, by player id. */
  stats(): Record<string, PlayerStats> {
    const entries = this.world.players.map((player: Player): [number, PlayerStats] => {
      const { turnsBegun, setupMs, totalMs, slowestMs } = this.entrants[player.id];
      const stats: PlayerStats = {
        rank: this.ranking.rankOf(player),
        total_ship_count: player.built,
        damage_dealt: player.dealt,
        last_frame_alive: this.playersIn.includes(player) ? turnsBegun : turnsBegun - 1,
        init_response_time: setupMs,
        average_frame_response_time: totalMs / (turnsBegun + 1),
        max_frame_response_time: slowestMs,
      };
      return [player.id, stats];
    });
    return Object.fromEntries(entries);
  }

  encodeReplay(isCompressed: boolean = true): Promise<Uint8Array> {
    if (this.recorder === null) throw new Error("this game was not recorded");
    const names = this.entrants.map((entrant: Entrant): string => entrant.name);
    return this.recorder.encode(names, this.stats(), isCompressed);
  }

  private takeNames(answers: readonly (Answer | null)[]): void {
    for (const player of this.world.players) {
      const entrant = this.entrants[player.id];
      const { lines, milliseconds, failure } = answers[player.id] ?? SILENCE;
      if (!this.setup.overrideNames) {
        entrant.name = failure ? `Bot #${player.id}; timed out during Init` : readName(lines);
      }
      if (failure === null) entrant.setupMs = Math.trunc(milliseconds);
      else {
        this.eject(player, failure);
        this.ranking.place([player]);
        this.playersIn = this.playersIn.filter((other: Player): boolean => other !== player);
      }
    }
  }

  private takeOrders(answers: readonly (Answer | null)[]): void {
    const orders = this.world.players.map((player: Player): readonly Order[] =>
      this.isPlaying(player.id) ? this.judge(player, answers[player.id] ?? SILENCE) : [],
    );
    this.recorder?.beginTurn(orders);
    if (this.isAbandoned) return;
    playTurn(this.world, orders);
    this.recorder?.addFrame();
    const stillIn = playersStillIn(this.world);
    this.ranking.place(this.playersIn.filter((player: Player): boolean => !stillIn.includes(player)));
    this.playersIn = stillIn;
  }

  private judge(player: Player, { lines, milliseconds, failure }: Answer): readonly Order[] {
    const entrant = this.entrants[player.id];
    entrant.turnsBegun++;
    const { orders, offence } = judgeReply(lines, this.world.constants.MAX_ACCELERATION);
    const cause = failure ?? offence;
    if (cause === null) {
      entrant.totalMs += Math.trunc(milliseconds);
      entrant.slowestMs = Math.max(entrant.slowestMs, Math.trunc(milliseconds));
      return orders;
    }
    if (cause.kind === "quit" && this.entrants.length === 1) this.isAbandoned = true;
    else this.eject(player, cause);
    return [];
  }

  private eject(player: Player, cause: Failure | Offence): void {
    this.entrants[player.id].ejection = { turn: this.turn, cause };
    this.world.removePlayer(player.id);
  }
}
