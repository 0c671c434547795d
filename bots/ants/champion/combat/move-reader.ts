import type { Ant, Field, Step } from "halyard/ants";
import type { Situation } from "../situation.js";
import { endsFrom } from "../steps.js";
import type { EnemyMove } from "./features.js";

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
export class MoveReader {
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
  movesOf({ square }: Ant, lastStep: Step | undefined): EnemyMove[] {
    const { turn, toOurHills, toEnemyHills } = this.situation;
    const near = this.oursNear(square);
    const ends = endsFrom(turn, square);
    const here = this.exposureAt(square, near);
    const exposures = ends.map((end: number): Exposure | null =>
      end < 0 ? null : this.exposureAt(end, near),
    );
    const hasSafeMove = exposures.some((exposure: Exposure | null): boolean => exposure?.attackers === 0);
    const friends = this.theirCrowds[square];
    const crowd = friends < 2 ? 0 : friends < 5 ? 1 : friends < 10 ? 2 : 3;
    const homeSteps = toEnemyHills.distance(square);
    const moves: EnemyMove[] = [];
    exposures.forEach((exposure: Exposure | null, step: number): void => {
      if (exposure === null) return;
      const end = ends[step];
      const stays = step === 0;
      const along = (field: Field): number => trendOf(field.distance(square), field.distance(end));
      moves.push({
        x: turn.grid.x(end),
        y: turn.grid.y(end),
        step: step as Step,
        end,
        aggression: 100 * exposure.standing + 10 * exposure.attackers - exposure.distance2 / 10,
        stays,
        danger: dangerOf(exposure),
        risk: riskOf(exposure),
        riskHere: riskOf(here),
        inRange: exposure.standing > 0,
        hasSafeMove,
        crowd,
        lastMove: lastStep === undefined ? 0 : lastStep === 0 ? 1 : 2,
        turning: !lastStep || stays ? 0 : step === lastStep ? 1 : (step + lastStep) % 2 === 0 ? 2 : 0,
        toUs: trendOf(here.distance2, exposure.distance2),
        toFood: along(this.toFood),
        toOurHill: along(toOurHills),
        nearOurHill: toOurHills.distance(square) <= 20,
        fromHome: homeSteps <= 4 ? 0 : homeSteps <= 12 ? 1 : 2,
        entersOccupied: !stays && turn.antAt(end) !== null,
      });
    });
    return moves;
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
