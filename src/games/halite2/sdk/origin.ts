// Orders find ships by id, so without a mark one from another simulation would pass for its namesake.
import type { Body } from "./bodies.js";

/** What a simulated turn knows of its simulation. */
export interface Origin {
  readonly simulation: object;
  checkFresh(): void;
}

class Itself {
  constructor(body: object) {
    // biome-ignore lint/correctness/noConstructorReturn: this is how a private field gets onto an existing object
    return body;
  }
}

/** A private field shows in no copy or comparison, and costs far less than an entry in a WeakMap. */
export class Mark extends Itself {
  readonly #simulation: object;

  constructor(body: Body, simulation: object) {
    super(body);
    this.#simulation = simulation;
  }

  static check(body: Body, origin: Origin | null): void {
    const source = #simulation in body ? body.#simulation : undefined;
    if (source === origin?.simulation) return;
    const home =
      source === undefined ? "the real turn" : origin === null ? "a simulation" : "another simulation";
    const { kind, id } = body;
    throw new RangeError(`${kind} ${id} belongs to ${home}; use this turn's ${kind}ById(${id})`);
  }
}
