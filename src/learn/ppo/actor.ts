import { setImmediate } from "node:timers/promises";
import { mixSeed, Random } from "../../core/random.js";
import type { Observation, Table, Task } from "../../core/task.js";
import { dismiss, Host, type HostPlan } from "../../env/host.js";
import type { BotSource } from "../../loader/bot-source.js";
import { blameTask } from "../../loader/load-task.js";
import type { Seat } from "../../match/seats/seat.js";
import { loadModel } from "../../network/load-model.js";
import type { Model } from "../../network/model.js";
import { follow } from "../../network/play-task.js";
import type { Policy } from "../../network/policy.js";
import { checkedActions, outcomeOf, Pilot, RowBuffer } from "../../runtime/task.js";
import { drawActions, type PlaySettings, Pupil, type Version, WASM } from "./players.js";
import { FeatureStore, type Samples } from "./samples.js";
import { PAST, type PpoSettings, SELF } from "./settings.js";

/** Without a bot, a model's document or a rule's name, it is `SELF` or `PAST`. */
export interface Opponent {
  readonly name: string;
  /** The maps on which it is met, in place of the plan's. */
  readonly size?: HostPlan["size"];
  readonly bot?: BotSource;
  readonly model?: unknown;
  readonly rule?: string;
}

/** Plain data, which can be sent to a thread. */
export interface ActorPlan extends HostPlan, Pick<PpoSettings, "players" | "games" | "seed"> {
  readonly opponents: readonly Opponent[];
  readonly maxTurns?: number;
  /** Unless it is the game's default task. */
  readonly taskPath?: string;
}

/** The games of one update. */
export interface Round extends PlaySettings {
  readonly update: number;
  readonly version: Version;
  readonly past: readonly Model[];
}

export interface PlayedGame {
  /** Its place in the round. */
  readonly index: number;
  readonly opponent: string;
  readonly players: number;
  readonly turns: number;
  /** For one of the learner's seats. The outcome is null if the game was cut off. */
  readonly outcome: number | null;
  readonly reward: number;
  /** By seat of the learner. */
  readonly samples: readonly Samples[];
  readonly warnings: readonly string[];
}

type Chooser = (observation: Observation) => ArrayLike<number>;

/** Plays games on one thread. A game depends only on the plan, its round and its place there. */
export class Actor {
  /** By seat. */
  private readonly rows: RowBuffer[] = [];
  private readonly stores: FeatureStore[] = [];
  private readonly policies: Map<Opponent, Policy> = new Map();

  private constructor(
    private readonly plan: ActorPlan,
    private readonly host: Host,
  ) {
    for (const opponent of plan.opponents) {
      if (opponent.model !== undefined) this.policies.set(opponent, loadModel(opponent.model, host.task));
    }
  }

  static async open(plan: ActorPlan, task: Task): Promise<Actor> {
    return new Actor(plan, await Host.open(plan, task));
  }

  /** Takes games from the count in `taken`, which the threads share, until none is left. */
  async playShare(round: Round, taken: Int32Array): Promise<PlayedGame[]> {
    const played: PlayedGame[] = [];
    const bots: Seat[] = [];
    try {
      for (let index = Atomics.add(taken, 0, 1); index < this.plan.games; index = Atomics.add(taken, 0, 1)) {
        played.push(await this.play(round, index, bots));
        // Lets a signal be heard.
        await setImmediate();
      }
      return played;
    } catch (error) {
      throw blameTask(this.plan.taskPath, error);
    } finally {
      Atomics.store(taken, 0, this.plan.games);
      await dismiss(bots);
    }
  }

  private async play(round: Round, index: number, bots: Seat[]): Promise<PlayedGame> {
    const { opponents, games, maxTurns } = this.plan;
    const number = round.update * games + index;
    const seed = mixSeed(this.plan.seed, number);
    const random = new Random(seed);
    const opponent = opponents[number % opponents.length];
    const players = this.plan.players[Math.floor(number / opponents.length) % this.plan.players.length];
    const ownSeat = random.integer(players);
    const sources = Array.from({ length: players }, (_, seat) =>
      seat === ownSeat ? null : (opponent.bot ?? null),
    );
    const table = await this.host.setTable(sources, seed, bots, opponent.size);

    const { task } = this.host;
    const pupils = new Map<number, Pupil>();
    const rivals = new Map<number, () => void>();
    for (let seat = 0; seat < players; seat++) {
      if (sources[seat] !== null) continue;
      this.rows[seat] ??= new RowBuffer(task, 1);
      this.stores[seat] ??= new FeatureStore();
      const rows = this.rows[seat];
      if (seat === ownSeat || opponent.name === SELF) {
        const pilot = new Pilot(task, rows, table.controlsOf(seat));
        pupils.set(
          seat,
          new Pupil(pilot, this.stores[seat], round.version, round, task.credit !== undefined, random),
        );
      } else rivals.set(seat, this.rivalAt(table, seat, this.chooserOf(opponent, round, random)));
    }

    let playing = [...pupils];
    let ranks: number[] | null = null;
    let turns = 0;
    while (ranks === null && turns !== maxTurns) {
      for (const [, pupil] of playing) pupil.play();
      for (const [seat, play] of rivals) if (table.isPlaying(seat)) play();
      const wait = table.step();
      if (wait) await wait;
      turns++;
      for (const [seat, pupil] of playing) pupil.see(table.controlsOf(seat));
      const left = playing.filter(([seat]) => table.isPlaying(seat));
      if (table.isOver || left.length === 0) ranks = table.ranks();
      for (const [seat, pupil] of ranks ? pupils : playing) pupil.reward(ranks && outcomeOf(ranks, seat));
      playing = left;
    }
    return {
      index,
      opponent: opponent.size
        ? `${opponent.name}@${opponent.size.width}x${opponent.size.height}`
        : opponent.name,
      players,
      turns,
      outcome: ranks && outcomeOf(ranks, ownSeat),
      reward: (pupils.get(ownSeat) as Pupil).totalReward,
      samples: [...pupils].map(([seat, pupil]) => pupil.finish(ranks === null && table.isPlaying(seat))),
      warnings: (table.warnings?.() ?? []).map((warning) => `seed ${seed}: ${warning}`),
    };
  }

  /** A model file plays its best actions, as it would in a bot. A past version draws them, as it did then. */
  private chooserOf(opponent: Opponent, round: Round, random: Random): Chooser {
    const { rules = {}, features } = this.host.task;
    const { rule } = opponent;
    if (rule !== undefined) return (observation) => follow(rules[rule], observation, features.width);
    if (opponent.name !== PAST) {
      const policy = this.policies.get(opponent) as Policy;
      return ({ features, masks }) => policy.best(WASM, features, masks);
    }
    const model = random.pick(round.past);
    return (observation) => drawActions(model, observation, random);
  }

  /** Returns what plays the seat's turn. */
  private rivalAt(table: Table, seat: number, choose: Chooser): () => void {
    const rows = this.rows[seat];
    let pilot: Pilot | undefined;
    return (): void => {
      const controls = table.controlsOf(seat);
      pilot ??= new Pilot(this.host.task, rows, controls);
      pilot.controls = controls;
      pilot.act(checkedActions(choose(pilot.observeAlone()), rows.count, this.host.task.actions.count));
    };
  }
}
