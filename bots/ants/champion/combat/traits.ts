import type { Ant, Field, Step } from "halyard/ants";
import type { Situation } from "../situation.js";
import { endsFrom } from "../steps.js";

/** One move that an enemy could make. */
export interface Option {
  readonly step: Step;
  readonly end: number;
  /** Orders an ant's options from timid to bold. */
  readonly boldness: number;
  /** One entry of each table of weights. */
  readonly traits: readonly number[];
}

interface Piece {
  readonly square: number;
  readonly ends: readonly number[];
}

/** What an enemy would face on a square. */
interface Exposure {
  /** Our ants that could come within range, and those that already are. */
  readonly attackers: number;
  readonly standing: number;
  /** The fewest enemies that could be in range of an attacker. */
  readonly support: number;
  readonly distance2: number;
}

const DANGERS = 21;
const RISKS = 4;
const CROWDS = 4;
const TRENDS = 3;
/** In the order of an option's traits. */
export const TABLE_SIZES: readonly number[] = [
  DANGERS,
  DANGERS * CROWDS,
  DANGERS * 2,
  RISKS * RISKS * 2,
  RISKS * 3 * 2,
  RISKS * TRENDS * CROWDS,
  RISKS * TRENDS,
  RISKS * TRENDS * 2,
  RISKS * 3,
  RISKS * 2,
  RISKS * 3 * 2,
];
const TABLE_STARTS: readonly number[] = TABLE_SIZES.map((_: number, table: number): number =>
  TABLE_SIZES.slice(0, table).reduce((sum: number, size: number): number => sum + size, 0),
);

/** 0 if safe; otherwise by the balance of the fight, by whether we need to move for it, and by our number. */
function dangerOf({ attackers, standing, support }: Exposure): number {
  if (attackers === 0) return 0;
  const balance = Math.max(-2, Math.min(2, support - attackers)) + 2;
  return 1 + balance * 4 + (standing > 0 ? 2 : 0) + (attackers > 1 ? 1 : 0);
}

/** Safe, a fight that it could lose, trade in, or win. */
function riskOf({ attackers, support }: Exposure): number {
  return attackers === 0 ? 0 : 2 + Math.sign(support - attackers);
}

function trendOf(before: number, after: number): number {
  return after < before ? 0 : after > before ? 2 : 1;
}

/** Describes the moves of the enemies in a fight. */
export class TraitReader {
  private readonly situation: Situation;
  private readonly oursByRow: readonly Piece[][];
  private readonly theirReach: Int32Array;
  private readonly theirCrowds: Int32Array;
  private readonly toFood: Field;

  constructor(situation: Situation, fighters: readonly Ant[]) {
    const { turn } = situation;
    const enemies = turn.squaresOf(turn.enemyAnts);
    this.situation = situation;
    this.oursByRow = Array.from({ length: turn.height }, (): Piece[] => []);
    for (const { square, y } of fighters) this.oursByRow[y].push({ square, ends: endsFrom(turn, square) });
    this.theirReach = turn.grid.coverage(enemies, { radius2: turn.settings.attackRadius2, steps: 1 });
    this.theirCrowds = turn.grid.coverage(enemies, { radius2: 36 });
    this.toFood = turn.distanceField(turn.food, { limit: 8 });
  }

  /** `lastStep` is the enemy's previous step, if that is known. */
  optionsOf({ square }: Ant, lastStep: Step | undefined): Option[] {
    const { turn, toOurHills, toEnemyHills } = this.situation;
    const near = this.oursNear(square);
    const ends = endsFrom(turn, square);
    const here = this.exposureAt(square, near);
    const exposures = ends.map((end: number): Exposure | null =>
      end < 0 ? null : this.exposureAt(end, near),
    );
    const canHide = exposures.some((exposure: Exposure | null): boolean => exposure?.attackers === 0);
    const friends = this.theirCrowds[square];
    const crowd = friends < 2 ? 0 : friends < 5 ? 1 : friends < 10 ? 2 : 3;
    const fromHome = toEnemyHills.distance(square);
    const home = fromHome <= 4 ? 0 : fromHome <= 12 ? 1 : 2;
    const history = lastStep === undefined ? 0 : lastStep === 0 ? 1 : 2;
    return exposures.flatMap((exposure: Exposure | null, step: number): Option[] => {
      if (exposure === null) return [];
      const end = ends[step];
      const danger = dangerOf(exposure);
      const risk = riskOf(exposure);
      const stays = step === 0 ? 1 : 0;
      const along = (field: Field): number => trendOf(field.distance(square), field.distance(end));
      const turning = !lastStep || stays ? 0 : step === lastStep ? 1 : (step + lastStep) % 2 === 0 ? 2 : 0;
      const entries = [
        danger,
        danger * CROWDS + crowd,
        danger * 2 + (canHide ? 1 : 0),
        (risk * RISKS + riskOf(here)) * 2 + stays,
        (risk * 3 + history) * 2 + stays,
        (risk * TRENDS + trendOf(here.distance2, exposure.distance2)) * CROWDS + crowd,
        risk * TRENDS + along(this.toFood),
        (risk * TRENDS + along(toOurHills)) * 2 + (toOurHills.distance(square) <= 20 ? 1 : 0),
        risk * 3 + turning,
        risk * 2 + (!stays && turn.antAt(end) !== null ? 1 : 0),
        (risk * 3 + home) * 2 + (exposure.standing > 0 ? 1 : 0),
      ];
      const traits = entries.map((entry: number, table: number): number => TABLE_STARTS[table] + entry);
      const boldness = 100 * exposure.standing + 10 * exposure.attackers - exposure.distance2 / 10;
      return [{ step: step as Step, end, boldness, traits }];
    });
  }

  /** Our ants that a step by each side could bring within range. */
  private oursNear(square: number): Piece[] {
    const { grid, height, settings } = this.situation.turn;
    const reach = Math.sqrt(settings.attackRadius2) + 2;
    const reach2 = reach ** 2;
    const rowCount = Math.min(height, 2 * Math.floor(reach) + 1);
    const firstRow = grid.y(grid.square(0, grid.y(square) - Math.floor(reach)));
    const near: Piece[] = [];
    for (let row = firstRow; row < firstRow + rowCount; row++) {
      for (const piece of this.oursByRow[row % height]) {
        if (grid.distance2(piece.square, square) <= reach2) near.push(piece);
      }
    }
    return near;
  }

  private exposureAt(target: number, near: readonly Piece[]): Exposure {
    const { grid, settings } = this.situation.turn;
    let attackers = 0;
    let standing = 0;
    let support = Number.POSITIVE_INFINITY;
    let distance2 = 99;
    for (const { square, ends } of near) {
      const gap2 = grid.distance2(square, target);
      distance2 = Math.min(distance2, gap2);
      if (gap2 <= settings.attackRadius2) standing++;
      let canAttack = false;
      for (const end of ends) {
        if (end < 0 || grid.distance2(end, target) > settings.attackRadius2) continue;
        canAttack = true;
        support = Math.min(support, this.theirReach[end]);
      }
      if (canAttack) attackers++;
    }
    return { attackers, standing, support, distance2 };
  }
}
