import { approachPoint, canDock, defineBot, type Planet, type Turn } from "halyard/halite2";

/** Sends every ship to dock at the nearest planet that has room for it. */
export default defineBot({
  name: "settler",
  rehearse: true,
  play(turn: Turn): void {
    const isFree = (planet: Planet): boolean =>
      planet.freeSpots > 0 && (planet.owner === null || planet.owner === turn.me);

    for (const ship of turn.myShips) {
      if (!ship.canMove) continue;
      const planet = turn.byDistance(ship, { kind: "planet" }).find(isFree);
      if (planet === undefined) continue;
      if (canDock(ship, planet)) turn.dock(ship, planet);
      else turn.moveTo(ship, approachPoint(ship, planet));
    }
  },
});
