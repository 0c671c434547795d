import { CANDIDATES, NEAR_GROUPS } from "#wasm/halite2/learn";
import type { Point } from "../../../core/annotations.js";
import type { Space } from "../../../core/learning.js";
import type { Choice } from "../../../core/tools.js";
import { allActions, isAllowed } from "../../../network/signature.js";
import type { Body, Planet, Ship } from "../sdk/bodies.js";
import type { Turn } from "../sdk/turn.js";
import { aimOfPlan, aimOfTarget, PLANS, pursue, TARGET_COUNT, type Targets } from "./aims.js";
import { type Company, companiesOf } from "./company.js";
import { writeDetails } from "./details.js";
import { classicWidth, type Description, featureKernelFor } from "./feature-kernel.js";
import { goalOfManoeuvre, manoeuvreMask, TACTIC_COUNT, writeStances } from "./manoeuvres.js";
import { CLASSIC_SPACE, signatureOf } from "./spaces.js";

/** The kernel's groups in the order of the actions: own, unowned and enemy planets, and enemy ships. */
const TARGET_GROUPS: readonly number[] = [1, 0, 2, 4];
const OWN_SHIP_GROUPS: readonly number[] = [3];

/** What each of our ships sees and may do in one turn. Training and play both look through it. */
export class FleetSurvey {
  /** One for each row. */
  readonly ships: readonly Ship[];
  /** For each row: the three nearest own, unowned and enemy planets and enemy ships. Null where missing. */
  readonly targets: readonly Targets[];
  /** For each row, a bit for each action that it may take. */
  readonly masks: Uint32Array;
  private readonly turn: Turn<string>;
  private readonly space: Space;
  private readonly width: number;
  private readonly description: Description;
  private readonly members: readonly Body[];
  private knownCompanies: readonly Company[] | null = null;
  private detailed: Float32Array | null = null;

  /** By default, for every ship of ours that can move. */
  constructor(turn: Turn<string>, space: Space = CLASSIC_SPACE, ships?: readonly Ship[]) {
    this.turn = turn;
    this.space = space;
    this.width = signatureOf(space).features.width;
    this.ships = ships ?? turn.myShips.filter((ship: Ship): boolean => ship.canMove);
    const groups = groupsOf(turn);
    this.members = ([] as Body[]).concat(...groups);
    this.description = featureKernelFor(turn).features(groups, rowsOf(this.ships, groups), space.listLength);
    this.targets = this.ships.map((_ship: Ship, row: number): Targets => this.nearestIn(TARGET_GROUPS, row));
    this.masks = new Uint32Array(this.ships.length);
    for (let row = 0; row < this.ships.length; row++) this.masks[row] = this.maskOf(row);
  }

  /** Row by row. */
  get features(): Float32Array {
    if (this.space.actions === "plans") return this.description.features;
    this.detailed ??= this.withDetails();
    return this.detailed;
  }

  /** The planet at which an action would dock the row's ship, or the ship that it would attack. */
  aimOf(row: number, action: number): Body | null {
    if (this.space.actions === "plans") return aimOfPlan(this.targets[row], action);
    return aimOfTarget(this.turn, this.ships[row], this.targets[row][action] ?? null);
  }

  /** Where the row's ship would gather or retreat to. Null for any other action, and for a masked one. */
  goalOf(row: number, action: number): Point | null {
    if (action < TARGET_COUNT || !isAllowed(this.masks[row], action)) return null;
    return goalOfManoeuvre(this.ships[row], this.companies[row], action);
  }

  /** Gives each row's ship the order that its action means. `learn collect` hears of them, with their chances. */
  follow(actions: ArrayLike<number>, probabilities?: ArrayLike<number>): void {
    const choices = this.ships.map((ship: Ship, row: number): Choice => {
      this.order(row, actions[row]);
      return { unit: ship.id, action: actions[row], probability: probabilities?.[row] ?? 1 };
    });
    this.turn.onChoices?.(this.space.actions, choices);
  }

  /** The same for one row, and unheard. */
  order(row: number, action: number): void {
    const { turn, ships, masks } = this;
    if (!(Number.isInteger(action) && action >= 0 && action < TACTIC_COUNT && isAllowed(masks[row], action)))
      throw new RangeError(`ship ${ships[row].id} cannot take action ${action}`);
    const aim = this.aimOf(row, action);
    if (aim !== null) pursue(turn, ships[row], aim);
    const goal = this.goalOf(row, action);
    if (goal !== null) turn.moveTo(ships[row], goal);
  }

  private get companies(): readonly Company[] {
    this.knownCompanies ??= companiesOf(this.turn, this.ships, (row: number): Ship[] =>
      this.nearestIn(OWN_SHIP_GROUPS, row).filter((ship: Body | null): ship is Ship => ship !== null),
    );
    return this.knownCompanies;
  }

  private nearestIn(groups: readonly number[], row: number): Targets {
    const bodies: (Body | null)[] = [];
    for (const group of groups) {
      for (let rank = 0; rank < CANDIDATES; rank++) {
        const member = this.description.nearest[(row * NEAR_GROUPS + group) * CANDIDATES + rank];
        bodies.push(member < 0 ? null : this.members[member]);
      }
    }
    return bodies;
  }

  private maskOf(row: number): number {
    const { actions } = this.space;
    if (actions === "plans") return allActions(PLANS.length);
    const mask = targetMask(this.targets[row]);
    return actions === "tactics" ? mask | manoeuvreMask(this.ships[row], this.companies[row]) : mask;
  }

  private withDetails(): Float32Array {
    const { turn, ships, width, companies } = this;
    const classic = this.description.features;
    const narrow = classicWidth(this.space.listLength);
    const features = new Float32Array(ships.length * width);
    for (let row = 0; row < ships.length; row++)
      features.set(classic.subarray(row * narrow, (row + 1) * narrow), row * width);
    writeDetails(turn, ships, this.targets, companies, features, narrow);
    if (this.space.actions === "tactics") writeStances(turn, ships, companies, features);
    return features;
  }
}

function groupsOf(turn: Turn<string>): Body[][] {
  const planets = [turn.unownedPlanets, turn.myPlanets, turn.enemyPlanets];
  const byX = (one: Body, other: Body): number => one.x - other.x;
  const bySize = (one: Body, other: Body): number => other.radius - one.radius || one.id - other.id;
  return [
    ...[...planets, turn.myShips, turn.enemyShips].map((group: readonly Body[]): Body[] =>
      group.toSorted(byX),
    ),
    ...planets.map((group: readonly Planet[]): Body[] => group.toSorted(bySize)),
  ];
}

function rowsOf(ships: readonly Ship[], [unowned, own, enemy, fleet]: readonly Body[][]): Int32Array {
  const first = unowned.length + own.length + enemy.length;
  const members = new Map<Body, number>();
  for (let index = 0; index < fleet.length; index++) members.set(fleet[index], first + index);
  return new Int32Array(ships.length).map((_zero: number, row: number): number => {
    const member = members.get(ships[row]);
    if (member === undefined) throw new RangeError(`ship ${ships[row].id} is not one of this turn's myShips`);
    return member;
  });
}

/** With no target at all, the first action is allowed and does nothing. */
function targetMask(targets: Targets): number {
  let mask = 0;
  for (let action = 0; action < TARGET_COUNT; action++) if (targets[action] !== null) mask |= 1 << action;
  return mask || 1;
}
