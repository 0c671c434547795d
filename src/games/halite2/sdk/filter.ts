import type { Bodies, Body, Planet, Ship } from "./bodies.js";

/** Which bodies a query looks at. What is left out does not restrict it. */
export interface Filter {
  readonly kind?: "ship" | "planet";
  /** `none` is the unowned planets, and a number is that player. */
  readonly owner?: "me" | "enemy" | "none" | number;
  /** Ships that hold a docking spot, or ships that do not. No planet passes either. */
  readonly docked?: boolean;
}

/** The type of body that passes a filter. */
export type Filtered<Chosen extends Filter> = Chosen extends { kind: "ship" } | { docked: boolean }
  ? Ship
  : Chosen extends { kind: "planet" } | { owner: "none" }
    ? Planet
    : Body;

interface Selection extends Filter {
  readonly bodies: readonly Body[];
}

/** Gives the same list whenever it is given the same filter, so that the kernels index it only once. */
export class Selections {
  private readonly all: Bodies;
  private readonly me: number;
  private readonly known: Selection[] = [];

  constructor(all: Bodies, me: number) {
    this.all = all;
    this.me = me;
  }

  passing({ kind, owner, docked }: Filter): readonly Body[] {
    for (const known of this.known) {
      if (known.kind === kind && known.owner === owner && known.docked === docked) return known.bodies;
    }
    const bodies = this.ofKind(kind, docked).filter(this.ownerTest(owner));
    this.known.push({ kind, owner, docked, bodies });
    return bodies;
  }

  private ofKind(kind: Filter["kind"], docked: boolean | undefined): readonly Body[] {
    const { ships, planets } = this.all;
    if (kind !== undefined && kind !== "ship" && kind !== "planet") {
      throw new RangeError(`expected the kind "ship" or "planet", but got ${kind}`);
    }
    if (kind === "planet") return docked === undefined ? planets : [];
    if (docked !== undefined)
      return ships.filter((ship: Ship): boolean => (ship.status !== "undocked") === docked);
    return kind === "ship" ? ships : [...ships, ...planets];
  }

  private ownerTest(owner: Filter["owner"]): (body: Body) => boolean {
    const { me } = this;
    if (owner === undefined) return (): boolean => true;
    if (owner === "me") return (body: Body): boolean => body.owner === me;
    if (owner === "enemy") return (body: Body): boolean => body.owner !== me && body.owner !== null;
    if (owner === "none") return (body: Body): boolean => body.owner === null;
    if (Number.isInteger(owner)) return (body: Body): boolean => body.owner === owner;
    throw new RangeError(`expected the owner "me", "enemy", "none" or a player's number, but got ${owner}`);
  }
}
