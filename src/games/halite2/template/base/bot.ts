// A Halite II bot. Docked ships build more ships, and the last fleet alive wins.
// docs/tutorial-halite2.md, in the halyard package, takes it further.
import { approachPoint, canDock, defineBot, type Planet, type Turn } from "halyard/halite2";

function hasRoom(turn: Turn, planet: Planet): boolean {
  return planet.freeSpots > 0 && (planet.owner === null || planet.owner === turn.me);
}

export default defineBot({
  name: "MyBot",

  // Called once a turn. `console.log` is safe here: it goes to a log file, not to the engine.
  play(turn: Turn): void {
    for (const ship of turn.myShips) {
      if (!ship.canMove) continue;
      const planets = turn.byDistance(ship, { kind: "planet" });
      const planet = planets.find((candidate: Planet): boolean => hasRoom(turn, candidate));
      if (planet === undefined) continue;

      // `moveTo` states a goal. The kit finds moves for the whole fleet that hit nothing.
      if (canDock(ship, planet)) turn.dock(ship, planet);
      else turn.moveTo(ship, approachPoint(ship, planet));

      // Shown in the viewer after `play --annotate`.
      turn.draw.line(ship, planet, { layer: "targets" });
    }
  },
});
