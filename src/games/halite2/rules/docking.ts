import { DOCKED, DOCKING, UNDOCKED, UNDOCKING } from "../protocol/message.js";
import type { DockingRequest } from "./arbiter.js";
import { idOf, isAlive, type Planet, type Ship } from "./bodies.js";
import { toUint16 } from "./constants.js";
import { Volley } from "./damage.js";
import { isWithin } from "./geometry.js";
import { inHashOrder } from "./imitation/hash-table.js";
import type { World } from "./world.js";

export function advanceDocking(world: World): void {
  const { MAX_SHIP_HEALTH, DOCKED_SHIP_REGENERATION } = world.constants;
  for (const ship of world.ships) {
    if (ship.status === DOCKED) {
      ship.health = Math.min(MAX_SHIP_HEALTH, toUint16(ship.health + DOCKED_SHIP_REGENERATION));
    } else if (ship.status !== UNDOCKED && --ship.progress === 0) {
      if (ship.status === UNDOCKING) world.planets[ship.planetId].detach(ship);
      ship.status = ship.status === DOCKING ? DOCKED : UNDOCKED;
    }
  }
}

export function undock(world: World, ship: Ship): void {
  if (ship.status !== DOCKED) return;
  ship.status = UNDOCKING;
  ship.progress = world.constants.DOCK_TURNS;
}

/** One turn's requests to dock. Players that claim a free planet together fight over it instead. */
export class DockingRound {
  private readonly requests: DockingRequest[] = [];
  private readonly claimants: Map<Planet, Ship[]> = new Map();
  private readonly frozen: Planet[] = [];

  constructor(private readonly world: World) {}

  request(ship: Ship, planetId: number): void {
    const planet: Planet | undefined = this.world.planets[planetId];
    if (planet !== undefined && this.canDock(ship, planet)) this.requests.push({ ship, planet });
  }

  /** The order of the ships, and not that of the reply, decides who gets the last spots. */
  settle(): void {
    this.requests.sort(
      (left: DockingRequest, right: DockingRequest): number => left.ship.order - right.ship.order,
    );
    this.world.arbiter?.orderDocking(this.requests);
    for (const request of this.requests) this.answer(request);
    this.settleContention();
  }

  private answer({ ship, planet }: DockingRequest): void {
    if (this.frozen.includes(planet)) this.claim(planet, ship);
    else if (planet.owner === null || planet.owner === ship.owner) this.admit(planet, ship);
    else if (planet.attached.every((rival: Ship): boolean => this.hasJustArrived(rival))) {
      this.freeze(planet);
      this.claim(planet, ship);
    }
  }

  private settleContention(): void {
    if (this.frozen.length === 0) return;
    for (const planet of inHashOrder([...this.claimants.keys()], this.world.profile, idOf)) {
      if (this.frozen.includes(planet)) this.fight(planet, this.claimants.get(planet) ?? []);
    }
    this.world.clearWrecks();
  }

  private canDock(ship: Ship, planet: Planet): boolean {
    const reach = this.world.constants.DOCK_RADIUS + planet.radius + ship.radius;
    const isReady = ship.status === UNDOCKED && ship.velocity.speed === 0;
    return isReady && isAlive(planet) && isWithin(ship.position, planet.position, reach);
  }

  private hasJustArrived(ship: Ship): boolean {
    return ship.status === DOCKING && ship.progress === this.world.constants.DOCK_TURNS;
  }

  private admit(planet: Planet, ship: Ship): void {
    if (planet.owner === null) planet.storedProduction = this.world.arbiter?.productionKept(planet) ?? 0;
    if (planet.attached.length >= planet.spots) {
      if (!this.world.arbiter?.staysOut(planet)) this.claim(planet, ship);
      return;
    }
    ship.status = DOCKING;
    ship.progress = this.world.constants.DOCK_TURNS;
    ship.planetId = planet.id;
    planet.attached.push(ship);
  }

  private claim(planet: Planet, ship: Ship): void {
    const claimants = this.claimants.get(planet) ?? [];
    claimants.push(ship);
    this.claimants.set(planet, claimants);
  }

  private freeze(planet: Planet): void {
    this.frozen.push(planet);
    for (const ship of planet.attached) {
      ship.castOff();
      this.claim(planet, ship);
    }
    planet.attached = [];
  }

  /** Every claimant shoots at every rival claimant, however far away, and is credited with nothing. */
  private fight(planet: Planet, claimants: readonly Ship[]): void {
    const owners = [...new Set(claimants.map((ship: Ship): number => ship.owner))];
    const ordered = inHashOrder(owners, this.world.profile, Number).flatMap((owner: number): Ship[] =>
      claimants.filter((ship: Ship): boolean => ship.owner === owner),
    );
    const participants = ordered.filter((ship: Ship): boolean => ship.cooldown === 0);
    const volley = new Volley(this.world);
    for (const shooter of participants) {
      const rivals = ordered.filter((ship: Ship): boolean => ship.owner !== shooter.owner);
      volley.fire(shooter, rivals);
    }
    volley.land(0);
    this.world.witness?.contended(planet, participants);
  }
}
