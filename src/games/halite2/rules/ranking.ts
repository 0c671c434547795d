import { MersenneTwister } from "../../../core/mersenne-twister.js";
import type { Planet } from "./bodies.js";
import type { Player, World } from "./world.js";

/** Those with a ship, unless somebody is docked on every planet. A solo game is then over. */
export function playersStillIn(world: World): Player[] {
  const planets = world.livingPlanets();
  // With no planets left this holds for everybody, and the engine's choice is the last.
  const conqueror = world.players.findLast((player: Player): boolean =>
    planets.every((planet: Planet): boolean => planet.owner === player.id && planet.dockedCount() > 0),
  );
  if (conqueror !== undefined) return world.players.length > 1 ? [conqueror] : [];
  return world.players.filter((player: Player): boolean => player.ships.length > 0);
}

/** Ranks are given out from last place upwards. There are no draws. */
export class Ranking {
  private readonly worstFirst: Player[] = [];
  private readonly random: MersenneTwister;

  constructor(
    private readonly world: World,
    seed: number,
  ) {
    this.random = new MersenneTwister(seed);
  }

  /** Players that go out together are ranked by ships built, then by damage dealt, and then by lot. */
  place(players: readonly Player[]): void {
    const batch = [...players];
    this.world.profile
      .shuffleSwaps(batch.length, this.random)
      .forEach((other: number, index: number): void => {
        [batch[index + 1], batch[other]] = [batch[other], batch[index + 1]];
      });
    batch.sort((left: Player, right: Player): number => left.built - right.built || left.dealt - right.dealt);
    this.worstFirst.push(...batch);
  }

  rankOf(player: Player): number {
    return this.worstFirst.length - this.worstFirst.lastIndexOf(player);
  }
}
