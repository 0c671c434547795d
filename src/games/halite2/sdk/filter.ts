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
    const bodies = select(this.ofKind(kind, docked), this.me, { owner, docked });
    this.known.push({ kind, owner, docked, bodies });
    return bodies;
  }

  private ofKind(kind: Filter["kind"], docked: boolean | undefined): readonly Body[] {
    const { ships, planets } = this.all;
    if (kind !== undefined && kind !== "ship" && kind !== "planet") {
      throw new RangeError(`expected the kind "ship" or "planet", but got ${kind}`);
    }
    if (kind === "planet") return docked === undefined ? planets : [];
    return kind === "ship" || docked !== undefined ? ships : (ships as readonly Body[]).concat(planets);
  }
}

/** With `docked`, `bodies` must be ships. A copy is thinned in place, since `filter` regrows its result many times. */
export function select<Kept extends Body>(
  bodies: readonly Kept[],
  me: number,
  { owner, docked }: Filter,
): Kept[] {
  const named = playerNamed(owner, me);
  const isOthers = owner === "enemy";
  const kept = bodies.slice();
  let count = 0;
  for (let index = 0; index < kept.length; index++) {
    const body = kept[index];
    if (named !== undefined && (isOthers ? body.owner === me || body.owner === null : body.owner !== named))
      continue;
    if (docked === undefined || ((body as Ship).status !== "undocked") === docked) kept[count++] = body;
  }
  kept.length = count;
  return kept;
}

function playerNamed(owner: Filter["owner"], me: number): number | null | undefined {
  if (owner === "me" || owner === "enemy") return me;
  if (owner === "none") return null;
  if (owner === undefined || Number.isInteger(owner)) return owner;
  throw new RangeError(`expected the owner "me", "enemy", "none" or a player's number, but got ${owner}`);
}
