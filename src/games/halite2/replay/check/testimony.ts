import { type Body, idOf, type Planet, type Ship } from "../../rules/bodies.js";
import type { EntityRecord, EventRecord, Frame } from "../format.js";

type Attack = Extract<EventRecord, { event: "attack" }>;

/** A fight over a planet comes before all contacts, although its deaths are recorded at time 0. */
export const CONTENTION_TIME = -1;

/** One ship's share of a volley. */
export interface Hit {
  readonly time: number;
  readonly targetCount: number;
  /** Whether an engine that hurt only a volley's first target would count it. */
  readonly isFirst: boolean;
}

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
  private readonly claimants: Map<number, ReadonlySet<number>> = new Map();
  private readonly fights: Map<number, readonly EntityRecord[]> = new Map();
  private readonly spawns: Extract<EventRecord, { event: "spawned" }>[] = [];

  constructor(
    events: readonly EventRecord[],
    private readonly after: Frame,
  ) {
    for (const [place, event] of events.entries()) {
      const { type, id } = event.entity;
      if (event.event === "destroyed") this.deaths.set(`${type} ${id}`, { time: event.time, place });
      if (event.event === "spawned") this.spawns.push(event);
      if (event.event === "contention") {
        this.claimants.set(id, new Set(event.participants.map(idOf)));
        for (const ship of event.participants) this.fights.set(ship.id, event.participants);
      }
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

  hitsOn({ id, owner }: Ship): Hit[] {
    const fight = this.fights.get(id) ?? [];
    const sideSizes = new Map<number | undefined, number>();
    for (const ship of fight) sideSizes.set(ship.owner, (sideSizes.get(ship.owner) ?? 0) + 1);
    const blows = fight
      .filter((ship: EntityRecord): boolean => ship.owner !== owner)
      .map((rival: EntityRecord): Hit => {
        const targetCount = fight.length - (sideSizes.get(rival.owner) ?? 0);
        return { time: CONTENTION_TIME, targetCount, isFirst: true };
      });
    const shots = (this.attacksOn.get(id) ?? []).map(
      ({ time, targets }: Attack): Hit => ({
        time,
        targetCount: targets.length,
        isFirst: targets[0].id === id,
      }),
    );
    return [...blows, ...shots];
  }

  /** When the one ship fired at the other, if it did. */
  shotTime(shooter: Body, target: Body): number | undefined {
    const attack = this.attacksBy.get(shooter.id);
    return attack?.targets.some(({ id }) => id === target.id) ? attack.time : undefined;
  }

  /** The ids of the ships that fought over it. */
  claimantsOf({ id }: Planet): ReadonlySet<number> {
    return this.claimants.get(id) ?? new Set();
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
