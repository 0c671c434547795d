import type { Point } from "../../src/core/annotations.js";
import type { Size } from "../../src/core/match.js";
import { Random } from "../../src/core/random.js";
import { distance, pointAt } from "../../src/games/halite2/index.js";
import type { PlanetSite } from "../../src/games/halite2/rules/bodies.js";
import { battlefield } from "./battlefield.js";

export interface JourneyScene extends Size {
  readonly planets: readonly PlanetSite[];
  /** Ship `n` is bound for goal `n`. The ships after the last goal stand still. */
  readonly ships: readonly Point[];
  readonly goals: readonly Point[];
}

export interface SceneMaker {
  readonly name: string;
  /** The fleets that fly it, unless sizes are asked for. */
  readonly sizes: readonly number[];
  /** More would take thousands of turns, or a map wider than a replay may have. */
  readonly maxSize: number;
  make(size: number): JourneyScene;
}

/** Between the centres of neighbours, at the start and at the goals. */
const SPACING = 3;
/** Between a block and whatever is in the middle of the map. */
const RUN_UP = 40;
const BORDER = 20;
const WALL_RADIUS = 8;
/** Too close for a ship to pass between. */
const FENCE_SPACING = 1.5;

function times<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_unused: unknown, index: number): Item => make(index));
}

function sideOf(count: number, spacing: number = SPACING): number {
  return Math.ceil(Math.sqrt(count)) * spacing;
}

/** A square of ships about a centre. */
export function block(count: number, { x, y }: Point, spacing: number = SPACING): Point[] {
  const rows = Math.ceil(Math.sqrt(count));
  const offset = (place: number): number => (place - (rows - 1) / 2) * spacing;
  return times(count, (index) => ({ x: x + offset(Math.floor(index / rows)), y: y + offset(index % rows) }));
}

/** Points from one end to the other, at most `spacing` apart. */
export function line(from: Point, to: Point, spacing: number): Point[] {
  const steps = Math.ceil(distance(from, to) / spacing);
  return times(steps + 1, (step) => ({
    x: from.x + ((to.x - from.x) * step) / steps,
    y: from.y + ((to.y - from.y) * step) / steps,
  }));
}

/** Two blocks, each ship bound for its mirror image, with room for something `depth` thick between them. */
export function swap(size: number, depth: number = 0): JourneyScene {
  const side = sideOf(size / 2);
  const width = 2 * (BORDER + side + RUN_UP) + depth;
  const height = side + 4 * BORDER;
  const mirrored = ({ x, y }: Point): Point => ({ x: width - x, y });
  const west = block(Math.ceil(size / 2), { x: BORDER + side / 2, y: height / 2 });
  const ships = [...west, ...west.map(mirrored)].slice(0, size);
  return { width, height, planets: [], ships, goals: ships.map(mirrored) };
}

/** The centres of a wall across the map at `x`, with a gap between hulls in its middle. */
function wall(x: number, height: number, gap: number, radius: number, spacing: number): Point[] {
  const nearest = gap / 2 + radius;
  const count = Math.floor((height / 2 - nearest) / spacing) + 1;
  const offsets = [...times(count, (index) => nearest + index * spacing)];
  // The last is on the edge, unless it would touch the one before.
  if (height / 2 - offsets[count - 1] > 1.2) offsets.push(height / 2 - 0.1);
  return offsets.flatMap((offset) => [-offset, offset]).map((offset) => ({ x, y: height / 2 + offset }));
}

/** A swap through a wall of planets that is `layers` thick. */
export function gap(size: number, width: number, layers = 1, radius: number = WALL_RADIUS): JourneyScene {
  const scene = swap(size, (layers - 1) * radius);
  const centres = times(layers, (layer) => scene.width / 2 + (layer - (layers - 1) / 2) * radius).flatMap(
    (x) => wall(x, scene.height, width, radius, 2 * radius),
  );
  return { ...scene, planets: centres.map((centre) => ({ ...centre, radius })) };
}

/** A swap through a wall of ships. */
export function door(size: number, width: number): JourneyScene {
  const scene = swap(size);
  const fence = wall(scene.width / 2, scene.height, width, 0.5, FENCE_SPACING);
  return { ...scene, ships: [...scene.ships, ...fence] };
}

export function circle(size: number, spacing: number = SPACING): JourneyScene {
  const radius = Math.max((size * spacing) / (2 * Math.PI), BORDER);
  const width = 2 * Math.ceil(radius + BORDER);
  const onCircle = (turn: number): Point[] =>
    times(size, (index) => pointAt({ x: width / 2, y: width / 2 }, turn + (360 * index) / size, radius));
  return { width, height: width, planets: [], ships: onCircle(0), goals: onCircle(180) };
}

/** Four blocks, each bound for the place of the opposite one. */
export function crossroads(size: number): JourneyScene {
  const reach = sideOf(size / 4) + RUN_UP;
  const width = 2 * (reach + sideOf(size / 4) + BORDER);
  const blocks = (turn: number): Point[] =>
    times(4, (arm) => pointAt({ x: width / 2, y: width / 2 }, turn + 90 * arm, reach))
      .flatMap((centre) => block(Math.ceil(size / 4), centre))
      .slice(0, size);
  return { width, height: width, planets: [], ships: blocks(0), goals: blocks(180) };
}

/** A block starts inside rings of still ships, each open on the other side from the last. */
export function cups(size: number, count: number = 3): JourneyScene {
  const radiusOf = (cup: number): number => sideOf(size) + 10 + 14 * cup;
  const height = 2 * (radiusOf(count - 1) + BORDER);
  const centre = { x: height / 2, y: height / 2 };
  const fences = times(count, (cup) => {
    const steps = Math.ceil(((5 / 3) * Math.PI * radiusOf(cup)) / FENCE_SPACING);
    return times(steps + 1, (step) => pointAt(centre, 180 * cup - 150 + (300 * step) / steps, radiusOf(cup)));
  });
  return {
    width: height + sideOf(size) + BORDER,
    height,
    planets: [],
    ships: [...block(size, centre), ...fences.flat()],
    goals: block(size, { x: height + sideOf(size) / 2, y: centre.y }),
  };
}

/** Shuffled places in a block so tight that the first to arrive wall the others out. */
export function parade(size: number, spacing: number = 2): JourneyScene {
  const { width, height, ships } = swap(2 * size);
  const goals = block(size, { x: width - BORDER - sideOf(size) / 2, y: height / 2 }, spacing);
  new Random(size).shuffle(goals);
  return { width, height, planets: [], ships: ships.slice(0, size), goals };
}

/** Official planets and one density at every size. */
export function scattered(size: number): JourneyScene {
  const { width, height, planets, scatter } = battlefield(size);
  return { width, height, planets, ships: scatter(), goals: scatter() };
}

export const SCENES: readonly SceneMaker[] = [
  { name: "gap of 4", sizes: [200, 1000], maxSize: 2000, make: (size) => gap(size, 4) },
  { name: "gap of 1.6", sizes: [200], maxSize: 1000, make: (size) => gap(size, 1.6) },
  { name: "tunnel", sizes: [100], maxSize: 1000, make: (size) => gap(size, 2, 6) },
  { name: "door in a wall of ships", sizes: [200], maxSize: 1000, make: (size) => door(size, 3) },
  { name: "open swap", sizes: [100, 1000, 10_000], maxSize: 10_000, make: swap },
  { name: "crossroads", sizes: [100, 1000], maxSize: 10_000, make: crossroads },
  { name: "circle", sizes: [100, 1000], maxSize: 3000, make: circle },
  { name: "nested cups", sizes: [1, 100], maxSize: 1000, make: cups },
  { name: "parade", sizes: [100], maxSize: 1000, make: parade },
  { name: "random goals", sizes: [100, 1000, 10_000], maxSize: 10_000, make: scattered },
];
