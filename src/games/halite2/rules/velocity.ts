import { DOUBT, squaredLength } from "./geometry.js";
import { type Direction, exactAngle, exactDirection } from "./imitation/exact-trig.js";
import { Extended } from "./imitation/extended.js";
import type { Profile } from "./imitation/profiles.js";
import { Vector } from "./imitation/vector.js";

/** Ships share these, so one is never changed. */
export class Velocity extends Vector {
  declare readonly speed: number;

  constructor({ x, y, xLow, yLow }: Vector) {
    super(x, y, xLow, yLow);
    this.speed = Math.sqrt(squaredLength(this.exactX, this.exactY).toDouble());
  }
}

export const AT_REST: Velocity = new Velocity(new Vector(0, 0));

const FULL_TURN = 360;
/** Bots that hide numbers in their angles use many. Past this count they are worked out each time. */
const MAX_ODD_THRUSTS = 50_000;

interface ThrustMemory {
  /** By magnitude and then by degrees, for angles under a full turn. */
  readonly plain: (Velocity | undefined)[][];
  readonly odd: Map<number, Velocity>;
}

const memoriesByRules: Map<string, ThrustMemory> = new Map();

/** Changes of velocity. Thrusts from rest are remembered across games, as exact ones are slow to work out. */
export class Drive {
  private readonly memory: ThrustMemory;

  constructor(
    private readonly profile: Profile,
    private readonly maxSpeed: number,
  ) {
    const rules = `${profile.name} ${maxSpeed}`;
    this.memory = memoriesByRules.get(rules) ?? { plain: [], odd: new Map() };
    memoriesByRules.set(rules, this.memory);
  }

  thrust(velocity: Velocity, magnitude: number, degrees: number): Velocity {
    if (velocity !== AT_REST) return this.accelerate(velocity, magnitude, this.profile.direction(degrees));
    if (degrees >= FULL_TURN) return this.oddThrust(magnitude, degrees);
    const { plain } = this.memory;
    plain[magnitude] ??= new Array(FULL_TURN);
    plain[magnitude][degrees] ??= this.accelerate(AT_REST, magnitude, this.profile.direction(degrees));
    return plain[magnitude][degrees];
  }

  /** The standard drag is above the top speed, so only altered constants let a ship coast. */
  slow(velocity: Velocity, drag: number): Velocity {
    if (drag > this.maxSpeed + DOUBT || velocity.speed <= drag) return AT_REST;
    return this.accelerate(velocity, drag, exactDirection(exactAngle(velocity.y, velocity.x) + Math.PI));
  }

  private oddThrust(magnitude: number, degrees: number): Velocity {
    const { odd } = this.memory;
    const key = magnitude * 65536 + degrees;
    const velocity = odd.get(key) ?? this.accelerate(AT_REST, magnitude, this.profile.direction(degrees));
    if (odd.size < MAX_ODD_THRUSTS) odd.set(key, velocity);
    return velocity;
  }

  private accelerate(velocity: Velocity, magnitude: number, { cos, sin }: Direction): Velocity {
    const free = new Velocity(velocity.plus(new Vector(magnitude * cos, magnitude * sin)));
    if (free.speed <= this.maxSpeed) return free;
    return new Velocity(free.times(Extended.of(this.maxSpeed).over(Extended.of(free.speed)).toDouble()));
  }
}
