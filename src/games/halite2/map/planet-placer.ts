import type { Size } from "../../../core/match.js";
import type { MersenneTwister } from "../../../core/mersenne-twister.js";
import type { PlanetSite } from "../rules/bodies.js";
import type { Constants } from "../rules/constants.js";
import { DOUBT, isWithin } from "../rules/geometry.js";
import { type Direction, exactDirection } from "../rules/imitation/exact-trig.js";
import { Vector } from "../rules/imitation/vector.js";
import type { ShipStart } from "../rules/world.js";
import { drawReal, drawWhole } from "./draws.js";

const MAX_TRIES = 75_000;
const TRIES_PER_ORBIT = 100;
const HOME_RADIUS = 1;
const GAP_WITHIN_ORBIT = 5;

/** Puts a cluster at the centre, and then planets spaced evenly on random ellipses round it. */
export class PlanetPlacer {
  private readonly planets: PlanetSite[] = [];
  private readonly homes: readonly PlanetSite[];
  /** Radii and gaps grow with this. */
  private readonly scale: number;
  private tries: number = 0;

  constructor(
    private readonly size: Size,
    homes: readonly ShipStart[],
    private readonly constants: Constants,
    private readonly random: MersenneTwister,
  ) {
    this.homes = homes.map(({ x, y }: ShipStart): PlanetSite => ({ x, y, radius: HOME_RADIUS }));
    this.scale = Math.sqrt(Math.min(size.width, size.height));
  }

  placeAll(): PlanetSite[] {
    const { PLANETS_PER_PLAYER } = this.constants;
    const wanted = PLANETS_PER_PLAYER * this.homes.length;
    this.placeCentre();
    while (this.planets.length < wanted && this.tries < MAX_TRIES) {
      const count = 2 * drawWhole(this.random, 2, Math.max(2, Math.floor(PLANETS_PER_PLAYER / 2)));
      this.placeOrbit(this.planets.length + count > wanted ? 4 : count);
    }
    return this.planets;
  }

  private placeCentre(): void {
    const { EXTRA_PLANETS, SHIP_RADIUS } = this.constants;
    const largest = Math.max(4, this.scale / 2);
    if (EXTRA_PLANETS === 1) this.planets.push(this.onEllipse(0, 0, exactDirection(0), largest * 1.5));
    if (EXTRA_PLANETS <= 1) return;
    const radius = drawReal(this.random, Math.max(2, this.scale / 3), largest);
    const distance = 2 * radius + 2 * SHIP_RADIUS;
    for (let corner = 0; corner < 4; corner++) {
      const direction = exactDirection((corner * Math.PI) / 2 + Math.PI / 4);
      this.planets.push(this.onEllipse(distance, distance, direction, radius));
    }
  }

  private placeOrbit(count: number): void {
    for (let attempt = 0; attempt < TRIES_PER_ORBIT; attempt++) {
      this.tries++;
      const orbit = this.proposeOrbit(count);
      if (orbit === null) continue;
      this.planets.push(...orbit);
      return;
    }
  }

  private proposeOrbit(count: number): PlanetSite[] | null {
    const { random, size, scale } = this;
    const halfWidth = drawWhole(random, 1, Math.floor(size.width / 2) - 1);
    const halfHeight = drawWhole(random, 1, Math.floor(size.height / 2) - 1);
    const phase = drawReal(random, 0, 2 * Math.PI);
    const radius = drawReal(random, Math.max(4, scale / 4), Math.max(5, scale));
    const place = (
      directionOf: (radians: number) => Direction,
      planetRadius: number,
    ): PlanetSite[] | null => {
      const orbit: PlanetSite[] = [];
      for (let index = 0; index < count; index++) {
        const direction = directionOf(phase + index * ((2 * Math.PI) / count));
        const planet = this.onEllipse(halfWidth, halfHeight, direction, planetRadius);
        if (!this.hasRoom(planet, orbit)) return null;
        orbit.push(planet);
      }
      return orbit;
    };
    // Exact sines are slow and most orbits fail, so rough ones go first, on planets shrunk by more than their error.
    return place(roughDirection, radius - DOUBT) && place(exactDirection, radius);
  }

  private onEllipse(
    halfWidth: number,
    halfHeight: number,
    { cos, sin }: Direction,
    radius: number,
  ): PlanetSite {
    return { x: this.size.width / 2 + halfWidth * cos, y: this.size.height / 2 + halfHeight * sin, radius };
  }

  private hasRoom({ x, y, radius }: PlanetSite, orbit: readonly PlanetSite[]): boolean {
    const reach = radius + this.constants.DOCK_RADIUS;
    if (x < reach || y < reach || x + reach > this.size.width || y + reach > this.size.height) return false;
    const isClearOf = (others: readonly PlanetSite[], gap: number): boolean =>
      !others.some((other: PlanetSite): boolean =>
        isWithin(new Vector(x, y), new Vector(other.x, other.y), other.radius + reach + gap),
      );
    const gap = this.scale / 1.5;
    return isClearOf(this.homes, gap) && isClearOf(orbit, GAP_WITHIN_ORBIT) && isClearOf(this.planets, gap);
  }
}

function roughDirection(radians: number): Direction {
  return { cos: Math.cos(radians), sin: Math.sin(radians) };
}
