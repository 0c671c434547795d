import type { Body, Planet, Ship } from "../../rules/bodies.js";
import type { EventRecord, Frame } from "../format.js";

export type Attack = Extract<EventRecord, { event: "attack" }>;

export interface Death {
  readonly time: number;
  /** Its index among the turn's events. */
  readonly place: number;
}

/** What a replay says of one turn, arranged for questions. None of it has been checked yet. */
export class Testimony {
  private readonly deaths: Map<string, Death> = new Map();
  private readonly attacksBy: Map<number, Attack> = new Map();
  private readonly attacksOn: Map<number, Attack[]> = new Map();
  private readonly spawns: Extract<EventRecord, { event: "spawned" }>[] = [];

  constructor(
    events: readonly EventRecord[],
    private readonly after: Frame,
  ) {
    for (const [place, event] of events.entries()) {
      const { type, id } = event.entity;
      if (event.event === "destroyed") this.deaths.set(`${type} ${id}`, { time: event.time, place });
      if (event.event === "spawned") this.spawns.push(event);
      if (event.event !== "attack") continue;
      this.attacksBy.set(id, event);
      for (const target of event.targets) {
        const attacks = this.attacksOn.get(target.id) ?? [];
        attacks.push(event);
        this.attacksOn.set(target.id, attacks);
      }
    }
  }

  deathOf({ type, id }: Body): Death | undefined {
    return this.deaths.get(`${type} ${id}`);
  }

  volleyOf(shooter: Ship): Attack | undefined {
    return this.attacksBy.get(shooter.id);
  }

  hitsOn(victim: Body): readonly Attack[] {
    return this.attacksOn.get(victim.id) ?? [];
  }

  /** When the one ship fired at the other, if it did. */
  shotTime(shooter: Body, target: Body): number | undefined {
    const attack = this.attacksBy.get(shooter.id);
    return attack?.targets.some(({ id }) => id === target.id) ? attack.time : undefined;
  }

  healthLeft({ owner, id }: Ship): number {
    return this.after.ships[owner][id]?.health ?? 0;
  }

  /** In the planet's list after the turn, or -1. */
  berthOf(ship: Ship, planet: Planet): number {
    return this.after.planets?.[planet.id]?.docked_ships.indexOf(ship.id) ?? -1;
  }

  /** Each is given out once. */
  takeSpawn({ id }: Planet): EventRecord | undefined {
    const index = this.spawns.findIndex(({ planet }) => planet.id === id);
    return index < 0 ? undefined : this.spawns.splice(index, 1)[0];
  }
}
