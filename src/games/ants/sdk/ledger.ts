import type { Bitboard } from "../../../grid/bitboard.js";
import type { Torus } from "../../../grid/torus.js";
import type { Settings } from "../protocol/message.js";
import type { Colony } from "./colony.js";
import type { Layer } from "./layer.js";
import type { Ant, Hill, Place } from "./types.js";

/** The part of a bot's world that the ledger reads. */
interface Known {
  readonly turn: number;
  readonly settings: Settings;
  readonly grid: Torus;
  readonly visible: Bitboard;
  readonly colony: Colony<unknown>;
  readonly enemyAnts: readonly Ant[];
  readonly enemyDead: readonly Ant[];
  readonly hills: readonly Hill[];
  readonly antLayer: Layer<Ant>;
  readonly foodLayer: Layer<Place>;
  readonly hillLayer: Layer<Hill>;
}

/** What the engine never sends, worked out from what was seen. A simulation starts from it. */
export class Ledger {
  /** Of those that we have met. */
  playerCount: number = 1;
  /** By player. Only our own hive can be followed. */
  hives: number[] = [0];
  ejected: number[] = [];
  /** By player, for those whose score has been seen to change. */
  scores: number[] = [];
  /** By a hill's square, the last turn at whose end its owner was seen on it. */
  readonly touches: Map<number, number> = new Map();
  private startingScore: number | null = null;
  private antCount: number = 0;

  scoreOf(player: number): number {
    return this.scores[player] ?? this.startingScore ?? 0;
  }

  /** Call once the world shows a new turn, with the food and the hills that it knew before. */
  update(world: Known, food: readonly Place[], hills: readonly Hill[]): void {
    const { colony, antLayer } = world;
    this.startingScore ??= world.hills.filter(({ owner }) => owner === 0).length;
    for (const pieces of [world.enemyAnts, world.enemyDead, world.hills]) {
      for (const { owner } of pieces) this.playerCount = Math.max(this.playerCount, owner + 1);
    }
    let hive = Math.max(0, this.hives[0] - (colony.living.length + colony.dead.length - this.antCount));
    this.antCount = colony.living.length;
    for (const { square, owner } of hills) {
      const ant = antLayer.get(square);
      if (!world.hillLayer.has(square)) {
        this.scores[owner] = this.scoreOf(owner) - 1;
        if (ant !== undefined && ant.owner !== owner) this.scores[ant.owner] = this.scoreOf(ant.owner) + 2;
      } else if (ant?.owner === owner) this.touches.set(square, world.turn - 1);
      // A hill that stayed free shows that the hive had run out.
      else if (owner === 0 && world.visible.has(square)) hive = 0;
    }
    for (const { square } of food) {
      if (world.foodLayer.has(square)) continue;
      const isNear = (ant: Ant): boolean =>
        world.grid.distance2(ant.square, square) <= world.settings.spawnRadius2;
      if (colony.living.some(isNear) && !world.enemyAnts.some(isNear)) hive++;
    }
    this.hives[0] = hive;
  }
}
