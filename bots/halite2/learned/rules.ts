import { type Body, distance, FleetSurvey, PLANS, type Ship, type Turn } from "halyard/halite2";

type Rule = (turn: Turn<string>) => void;
type Wish = (target: Body, me: number) => boolean;

const hasRoom: Wish = (target: Body, me: number): boolean =>
  target.kind === "planet" && target.freeSpots > 0 && (target.owner === null || target.owner === me);
const isEnemyPlanet: Wish = (target: Body, me: number): boolean =>
  target.kind === "planet" && target.owner !== null && target.owner !== me;
const isEnemyShip: Wish = (target: Body): boolean => target.kind === "ship";

/** Actions of the `tactics` space. */
const NEAREST_ENEMY_PLANET = 6;
const NEAREST_ENEMY_SHIP = 9;
const GATHER = 12;
/** Gathered ships attack once an undocked enemy is this near. */
const STRIKE_RADIUS = 9;

/** What the same actions achieve without learning. The `rule` parameter counts from 1. */
export const RULES: readonly Rule[] = [
  ...PLANS.map((_name: string, plan: number): Rule => always(plan)),
  nearest([hasRoom], [isEnemyShip]),
  nearest([hasRoom], [isEnemyPlanet], [isEnemyShip]),
  nearest([hasRoom, isEnemyPlanet], [isEnemyShip]),
  nearest([hasRoom, isEnemyShip]),
  nearest([isEnemyPlanet], [isEnemyShip]),
  raidTogether,
];

function always(plan: number): Rule {
  return (turn: Turn<string>): void => {
    const survey = new FleetSurvey(turn);
    survey.follow(survey.ships.map((): number => plan));
  };
}

/** Takes the nearest target that meets a wish of the first tier; if there is none, of the next. */
function nearest(...tiers: readonly (readonly Wish[])[]): Rule {
  return (turn: Turn<string>): void => {
    const survey = new FleetSurvey(turn, { actions: "targets", listLength: 1 });
    const choose = (ship: Ship, row: number): number => {
      const targets = survey.targets[row];
      const present = targets.filter((target: Body | null): target is Body => target !== null);
      present.sort((one: Body, other: Body): number => distance(ship, one) - distance(ship, other));
      const wished = tiers.flatMap((wishes: readonly Wish[]): Body[] =>
        present.filter((target: Body): boolean =>
          wishes.some((wish: Wish): boolean => wish(target, turn.me)),
        ),
      );
      return targets.indexOf(wished[0] ?? present[0] ?? null);
    };
    survey.follow(survey.ships.map(choose));
  };
}

/** Raids, but waits in a group for an enemy that is coming, so that all fire on the first to arrive. */
function raidTogether(turn: Turn<string>): void {
  const survey = new FleetSurvey(turn, { actions: "tactics", listLength: 1 });
  const threats = turn.withinEach(survey.ships, STRIKE_RADIUS, { owner: "enemy", docked: false });
  const choose = (_ship: Ship, row: number): number => {
    const wishes = [...(threats[row].length > 0 ? [] : [GATHER]), NEAREST_ENEMY_PLANET, NEAREST_ENEMY_SHIP];
    const mask = survey.masks[row];
    const lowestAllowed = Math.log2(mask & -mask);
    return wishes.find((action: number): boolean => ((mask >> action) & 1) === 1) ?? lowestAllowed;
  };
  survey.follow(survey.ships.map(choose));
}
