import { type Body, distance, FleetSurvey, PLANS, type Ship, type Turn } from "halyard/halite2";

type Rule = (turn: Turn<string>) => void;
type Wish = (target: Body, me: number) => boolean;

const hasRoom: Wish = (target: Body, me: number): boolean =>
  target.kind === "planet" && target.freeSpots > 0 && (target.owner === null || target.owner === me);
const isEnemyPlanet: Wish = (target: Body, me: number): boolean =>
  target.kind === "planet" && target.owner !== null && target.owner !== me;
const isEnemyShip: Wish = (target: Body): boolean => target.kind === "ship";

/** What the same actions achieve without learning. The `rule` parameter counts from 1. */
export const RULES: readonly Rule[] = [
  ...PLANS.map((_name: string, plan: number): Rule => always(plan)),
  nearest([hasRoom], [isEnemyShip]),
  nearest([hasRoom], [isEnemyPlanet], [isEnemyShip]),
  nearest([hasRoom, isEnemyPlanet], [isEnemyShip]),
  nearest([hasRoom, isEnemyShip]),
  nearest([isEnemyPlanet], [isEnemyShip]),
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
