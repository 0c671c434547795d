import { mixSeed } from "../../core/random.js";
import type { Contender } from "../contender.js";
import type { GameRecord, StageRecord } from "../results/format.js";
import { inWholeRounds, seatingOf } from "../rounds.js";
import type { Fixture, Stage } from "../run.js";
import { drawPairings } from "./pairings.js";
import type { Standings } from "./standings.js";

export const DEFAULT_GAMES = 200;

/** Each old bot is one more that may stand above a newcomer by luck. */
const MORE_GAMES_PER_RIVAL = 100;
const MOST_GAMES = 2000;
const BATCH_GAMES = 50;
const RIVALS_IN_A_BATCH = 4;
/** A rival whose place is in much less doubt than another's would waste its share of a batch. */
const LEAST_DOUBT_SHARE = 0.1;
/** In standard errors. The second is larger because a lucky rival is to be expected among many. */
const CLEARLY_AHEAD = 2;
const CLEARLY_BEHIND = 3;

export interface Ladder {
  readonly seats: number;
  readonly bots: readonly Contender[];
  readonly standings: Standings;
  notify(text: string): void;
}

/** The stage of a call that was given no number of games. */
export function defaultPlan(
  { seats, standings }: Ladder,
  pool: readonly number[],
): Pick<StageRecord, "games" | "newcomers"> {
  const newcomers = pool.filter((bot) => standings.gamesOf(bot) === 0);
  const rivals = pool.length - newcomers.length;
  if (newcomers.length === 0 || rivals === 0) return { games: inWholeRounds(DEFAULT_GAMES, seats) };
  const limit = Math.min(DEFAULT_GAMES + MORE_GAMES_PER_RIVAL * rivals, MOST_GAMES);
  return { games: inWholeRounds(limit, seats), newcomers };
}

/**
 * One call's games. The first are drawn blind. With newcomers, batches follow while it is in doubt whether
 * one is first; each is drawn once all earlier games are in, so the games do not depend on the workers.
 */
export class LadderStage implements Stage {
  readonly number: number;
  readonly games: number;
  isDecided: boolean = false;
  private readonly ladder: Ladder;
  private readonly plan: StageRecord;
  private readonly pairings: Generator<number[], never>;
  private readonly blindGames: number;
  private roundsDrawn: number = 0;
  private table: number[] = [];
  private absorbed: number = 0;
  private batchEnd: number;
  /** The newcomers in doubt, each followed by its rivals in this batch. */
  private contests: number[][] = [];
  private hasExplained: boolean = false;

  constructor(ladder: Ladder, number: number, plan: StageRecord) {
    const { seats, standings } = ladder;
    this.ladder = ladder;
    this.number = number;
    this.plan = plan;
    this.games = plan.games;
    this.pairings = drawPairings(plan.pool, seats, standings.meetings(), mixSeed(plan.seed, number));
    this.blindGames = plan.newcomers ? inWholeRounds(DEFAULT_GAMES, seats) : plan.games;
    this.batchEnd = this.blindGames;
  }

  fixture(index: number): Fixture | null {
    if (index >= this.batchEnd) return null;
    const round = Math.floor(index / this.ladder.seats);
    const table = index < this.blindGames ? this.blindTable(round) : this.contestTable(round);
    return { ...seatingOf(this.plan.seed, this.number, index, table), bots: this.ladder.bots };
  }

  absorb(record: GameRecord): void {
    this.ladder.standings.add(record);
    if (++this.absorbed < this.batchEnd || this.absorbed === this.games) return;
    this.contests = (this.plan.newcomers ?? []).flatMap((newcomer) => this.contestsOf(newcomer));
    this.isDecided = this.contests.length === 0;
    this.batchEnd += inWholeRounds(BATCH_GAMES, this.ladder.seats);
  }

  status(): string {
    const { bots, standings } = this.ladder;
    const leader = this.plan.pool.reduce((best, bot) => (standings.lead(bot, best) > 0 ? bot : best));
    return `${bots[leader].name} leads`;
  }

  private blindTable(round: number): number[] {
    for (; this.roundsDrawn <= round; this.roundsDrawn++) this.table = this.pairings.next().value;
    return this.table;
  }

  private contestTable(round: number): number[] {
    const { contests, ladder } = this;
    const [newcomer, ...rivals] = contests[round % contests.length];
    if (!this.hasExplained) {
      const doubt = `it is not clear yet whether "${ladder.bots[newcomer].name}" is first`;
      ladder.notify(`${doubt}, so play goes on, to at most ${this.games} games`);
      this.hasExplained = true;
    }
    const first = Math.floor(round / contests.length) % rivals.length;
    return [newcomer, ...[...rivals, ...rivals].slice(first, first + ladder.seats - 1)];
  }

  /**
   * None if the newcomer is clearly first, or clearly not. Its rivals are those nearest to it on either side,
   * and least known. Meeting only the leaders would wear off their luck alone, and lift an equal newcomer.
   */
  private contestsOf(newcomer: number): number[][] {
    const { seats, standings } = this.ladder;
    const rivals = this.plan.pool.filter((bot) => bot !== newcomer);
    const leastLead = Math.min(...rivals.map((rival) => standings.lead(newcomer, rival)));
    if (leastLead > CLEARLY_AHEAD || leastLead < -CLEARLY_BEHIND) return [];
    const doubtOf = (rival: number): number =>
      Math.exp(-(standings.lead(newcomer, rival) ** 2) / 2) * standings.errorOf(rival) ** 2;
    rivals.sort((one, other) => doubtOf(other) - doubtOf(one));
    const worthMeeting = rivals.filter((rival) => doubtOf(rival) >= doubtOf(rivals[0]) * LEAST_DOUBT_SHARE);
    const count = Math.max(seats - 1, Math.min(worthMeeting.length, RIVALS_IN_A_BATCH));
    return [[newcomer, ...rivals.slice(0, count)]];
  }
}
