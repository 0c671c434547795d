import { distance, type Point, pointAt, type Ship } from "halyard/halite2";
import { fleetSizes } from "../diplomacy.js";
import type { ChampionTurn } from "../parameters.js";
import type { Job, Offer } from "./assignment.js";

const SHIP_DANGER = 100;
/** The middle of the map only decides when nothing else does. */
const CENTRE_DANGER = 1e-5;
const BEFORE_ALL = -1000;

/**
 * Any survivor outranks every player that is out, and survivors rank by ships built. So a lost game is
 * played on with the docked ships still at work, and the others in hiding: one at first, and then all.
 */
export function desertionOffers(turn: ChampionTurn, ships: readonly Ship[]): Offer[] {
  const fleets = fleetSizes(turn);
  const largest = Math.max(...fleets);
  const share = fleets[turn.me] / largest;
  const { desertionShare, desertionFleet } = turn.parameters;
  const hasPlaceAtStake = fleets.filter((size: number): boolean => size > 0).length > 2;
  if (!hasPlaceAtStake || largest < desertionFleet || share > 2 * desertionShare) return [];
  const job: Job = { kind: "hide", slots: share > desertionShare ? 1 : ships.length };
  return turn
    .nearestEach(ships, 1, { owner: "enemy", docked: false })
    .map(([hunter]: Ship[], index: number): Offer => {
      const ship = ships[index];
      return { ship, job, cost: BEFORE_ALL - (hunter === undefined ? 0 : distance(ship, hunter)) };
    });
}

/** Away from the hunters and, failing any, from the middle of the map. A corner is a trap once they come. */
export function hide(turn: ChampionTurn, ship: Ship): void {
  const { hideStride, hideRange, hidePlanetDanger } = turn.parameters;
  const hunters = [
    ...turn.nearest(ship, 10, { owner: "enemy", docked: false }),
    ...turn.nearest(ship, 3, { owner: "enemy", kind: "planet" }),
  ];
  const centre = { x: turn.width / 2, y: turn.height / 2 };
  let best: Point = ship;
  let least = Number.POSITIVE_INFINITY;
  for (let angle = 0; angle < 360; angle += 15) {
    const { x, y } = pointAt(ship, angle, hideStride);
    const place = {
      x: Math.min(Math.max(x, 1), turn.width - 1),
      y: Math.min(Math.max(y, 1), turn.height - 1),
    };
    const halfway = { x: (ship.x + place.x) / 2, y: (ship.y + place.y) / 2 };
    let danger = -CENTRE_DANGER * distance(place, centre);
    for (const hunter of hunters) {
      const gap = Math.min((distance(hunter, place) + distance(hunter, halfway)) / 2, hideRange);
      danger += (hunter.kind === "ship" ? SHIP_DANGER : hidePlanetDanger) / (gap * gap + 1);
    }
    if (danger < least) [best, least] = [place, danger];
  }
  turn.moveTo(ship, best);
}
