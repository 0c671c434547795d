import { squaredLength } from "./geometry.js";
import { exactAngle } from "./imitation/exact-trig.js";
import { Extended } from "./imitation/extended.js";
import type { Profile } from "./imitation/profiles.js";
import { Vector } from "./imitation/vector.js";

export interface Motion {
  readonly velocity: Vector;
  readonly speed: number;
}

export const AT_REST: Motion = motionOf(new Vector(0, 0));

/** Bots that hide numbers in their angles use many; past this count the rest are worked out each time. */
const MAX_REMEMBERED_THRUSTS = 50_000;

const thrustsByRules: Map<string, Map<number, Motion>> = new Map();

/** Changes of velocity. Thrusts from rest are remembered across games, as exact ones are slow to work out. */
export class Drive {
  private readonly thrusts: Map<number, Motion>;

  constructor(
    private readonly profile: Profile,
    private readonly maxSpeed: number,
  ) {
    const rules = `${profile.name} ${maxSpeed}`;
    this.thrusts = thrustsByRules.get(rules) ?? new Map();
    thrustsByRules.set(rules, this.thrusts);
  }

  thrust(motion: Motion, magnitude: number, degrees: number): Motion {
    const key = magnitude * 65536 + degrees;
    const remembered = motion === AT_REST ? this.thrusts.get(key) : undefined;
    if (remembered !== undefined) return remembered;
    const result = this.accelerate(motion, magnitude, (degrees * Math.PI) / 180);
    if (motion === AT_REST && this.thrusts.size < MAX_REMEMBERED_THRUSTS) this.thrusts.set(key, result);
    return result;
  }

  /** The standard drag is above the top speed, so only altered constants let a ship coast. */
  slow(motion: Motion, drag: number): Motion {
    if (motion.speed <= drag) return AT_REST;
    return this.accelerate(motion, drag, exactAngle(motion.velocity.y, motion.velocity.x) + Math.PI);
  }

  private accelerate({ velocity }: Motion, magnitude: number, radians: number): Motion {
    const { cos, sin } = this.profile.direction(radians);
    const free = motionOf(velocity.plus(new Vector(magnitude * cos, magnitude * sin)));
    if (free.speed <= this.maxSpeed) return free;
    return motionOf(free.velocity.times(Extended.of(this.maxSpeed).over(Extended.of(free.speed)).toDouble()));
  }
}

export function motionOf(velocity: Vector): Motion {
  return { velocity, speed: Math.sqrt(squaredLength(velocity.exactX, velocity.exactY).toDouble()) };
}
