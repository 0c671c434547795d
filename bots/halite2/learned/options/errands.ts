import { DOCK_RANGE, type Point } from "halyard/halite2";
import { edgeRoom, stepTo } from "./flight.js";
import { cheapest, gap, nearestTo, presence, squaredGap, towards } from "./geometry.js";
import { COMPASS } from "./manoeuvres.js";
import { type Kind, type Menu, type Objective, Option } from "./option.js";
import type { Craft, Scene, World } from "./scene.js";

/** How many of the nearest objectives a ship is offered. In a fight, manoeuvres need the room. */
const IN_PEACE = { settle: 6, raid: 4, guard: 3 } as const;
const IN_FIGHT = { settle: 2, raid: 2, guard: 2 } as const;

/** Goals lie this far off a planet's surface, and off a ship's centre. */
const MOORING = 2;
const STRIKING_GAP = 2;
/** An enemy fighter this near one of our miners is a raider. Its guards stand so far along the way to it. */
const RAIDER_RADIUS = 36;
const POST_SHARE = 0.75;
const GUARDS = 2;
const SURROUNDINGS = 40;
export const FAR = 200;
const GROUP_SIZE = 3;
const GROUP_RADIUS = 20;
const HIDING_STEP = 18;
const HUNTERS = 8;
/** With so few ships, the first fight decides the game: miners may undock, and any ship may run. */
export const SMALL_FLEET = 5;
const RUSH_RADIUS = 75;

interface Raider extends Objective {
  readonly post: Point;
  readonly shelter: Point;
}

/** For each ship, the options that have a goal. */
export function listErrands(scene: Scene): Menu[] {
  const { me } = scene.view;
  const vacancies: Objective[] = [];
  const colonies: Objective[] = [];
  for (const world of scene.worlds) {
    if (world.owner >= 0 && world.owner !== me) {
      if (world.miners.length > 0) colonies.push(objectiveAt(scene, world, 1));
    } else if (world.freeSpots > 0) vacancies.push(objectiveAt(scene, world, world.freeSpots));
  }
  const raiders = findRaiders(scene);
  const outpost = raiders.length > 0 ? null : findOutpost(scene);
  const isSmall = scene.fleetSizes[me] <= SMALL_FLEET;
  const isLosing = scene.rivalCount > 1 && 2 * scene.fleetSizes[me] < Math.max(...scene.fleetSizes);
  const contests: Option[][] = [[], [], []];

  const menus = scene.fighters.map((ship: Craft): Menu => {
    const counts = ship.foes.length > 0 ? IN_FIGHT : IN_PEACE;
    const errand = (kind: Kind, goal: Point, objective: Objective | null = null): Option =>
      new Option(ship, kind, stepTo(scene, ship, goal), goal, gap(ship, goal), objective);
    const toSurface = ({ world }: Objective): number => gap(ship, world) - world.radius;
    const settling = cheapest(vacancies, counts.settle, toSurface).map((vacancy: Objective): Option => {
      const goal = towards(vacancy.world, ship, vacancy.world.radius + MOORING);
      if (toSurface(vacancy) >= DOCK_RANGE) return errand("settle", goal, vacancy);
      return new Option(ship, "dock", { x: ship.x, y: ship.y }, goal, 0, vacancy);
    });
    const raiding = cheapest(colonies, counts.raid, toSurface).map((colony: Objective): Option => {
      const miner = nearestTo(ship, colony.world.miners) as Craft;
      return errand("raid", offWorld(towards(miner, ship, STRIKING_GAP), colony.world), colony);
    });
    const threats = cheapest(raiders, counts.guard, ({ post }: Raider): number => squaredGap(ship, post));
    const guarding = threats.map((raider: Raider): Option => errand("guard", raider.post, raider));
    contests[0].push(...settling);
    contests[1].push(...raiding);
    contests[2].push(...guarding);

    const options = [
      new Option(ship, "stay", { x: ship.x, y: ship.y }),
      ...settling,
      ...raiding,
      ...guarding,
    ];
    if (threats.length > 0) options.push(errand("shield", threats[0].shelter, threats[0]));
    else if (outpost !== null && ship.foes.length === 0) options.push(errand("shield", outpost));
    const prey = nearestTo(ship, scene.enemyFighters);
    if (prey !== null) options.push(errand("chase", towards(prey, ship, STRIKING_GAP)));
    if (scene.fighters.length > 1) options.push(errand("gather", rallyPoint(scene, ship)));
    if (prey !== null && (isSmall || isLosing)) options.push(errand("hide", hidingPlace(scene, ship)));
    return { ship, options };
  });
  for (const contest of contests) matchNearestFirst(contest);
  return [...menus, ...scene.miners.map((ship: Craft): Menu => minerMenu(scene, ship, isSmall))];
}

function objectiveAt(scene: Scene, world: World, openings: number): Objective {
  const enemy = nearestTo(world, scene.enemyFighters);
  return {
    world,
    openings,
    enemyGap: enemy === null ? FAR : gap(world, enemy) - world.radius,
    enemies: presence(world, scene.enemyFighters, world.radius + SURROUNDINGS),
    friends: presence(world, scene.fighters, world.radius + SURROUNDINGS),
    listed: 0,
    filled: 0,
  };
}

function findRaiders(scene: Scene): Raider[] {
  const raiders: Raider[] = [];
  for (const enemy of scene.enemyFighters) {
    const miner = nearestTo(enemy, scene.miners);
    if (miner === null || gap(enemy, miner) > RAIDER_RADIUS) continue;
    const world = worldOf(scene, miner);
    const enemyGap = gap(enemy, miner);
    const post = offWorld(towards(miner, enemy, Math.max(POST_SHARE * enemyGap, STRIKING_GAP)), world);
    raiders.push({
      world,
      openings: GUARDS,
      enemyGap,
      enemies: presence(post, scene.enemyFighters, SURROUNDINGS / 2),
      friends: presence(post, scene.fighters, SURROUNDINGS / 2),
      listed: 0,
      filled: 0,
      post,
      shelter: offWorld(towards(miner, enemy, STRIKING_GAP), world),
    });
  }
  return raiders;
}

/** The side of the miner that an enemy could reach first, however far off that is. */
function findOutpost(scene: Scene): Point | null {
  const { front } = scene;
  return front && offWorld(towards(front.miner, front.enemy, STRIKING_GAP), worldOf(scene, front.miner));
}

function worldOf({ worlds }: Scene, miner: Craft): World {
  return worlds.find(({ id }: World): boolean => id === miner.planetId) as World;
}

function offWorld(place: Point, world: World): Point {
  const orbit = world.radius + 1.2;
  return gap(place, world) < orbit ? towards(world, place, orbit) : place;
}

/** Ships choose at the same time, so each must be told which objectives others are better placed for. */
function matchNearestFirst(options: Option[]): void {
  const matched = new Set<Craft>();
  for (const option of options.sort((one: Option, other: Option): number => one.way - other.way)) {
    const objective = option.objective as Objective;
    option.nearer = objective.listed++;
    option.taken = objective.filled;
    if (objective.filled === objective.openings || matched.has(option.ship)) continue;
    option.isMatch = true;
    objective.filled++;
    matched.add(option.ship);
  }
}

/** The middle of the ship and its nearest friends, or else the way to the nearest. */
function rallyPoint({ fighters }: Scene, ship: Craft): Point {
  const nearest = cheapest(fighters, GROUP_SIZE + 1, (other: Craft): number => squaredGap(ship, other));
  const group = nearest.filter((other: Craft, rank: number) => rank < 2 || gap(ship, other) < GROUP_RADIUS);
  let x = 0;
  let y = 0;
  for (const member of group) {
    x += member.x / group.length;
    y += member.y / group.length;
  }
  return { x, y };
}

function hidingPlace(scene: Scene, ship: Craft): Point {
  const hunters = cheapest(scene.enemyFighters, HUNTERS, (enemy: Craft): number => squaredGap(ship, enemy));
  const places = COMPASS.map(
    ({ x, y }: Point): Point => ({ x: ship.x + HIDING_STEP * x, y: ship.y + HIDING_STEP * y }),
  ).filter((place: Point): boolean => edgeRoom(scene, place) > 1);
  const danger = (place: Point): number =>
    hunters.reduce((sum: number, hunter: Craft): number => sum + 1 / (1 + squaredGap(place, hunter)), 0);
  return cheapest(places, 1, danger)[0] ?? ship;
}

/** Most miners have no choice. Their rows let the trainer judge how safe they are, which their guards are credited with. */
function minerMenu({ enemyFighters }: Scene, ship: Craft, isSmall: boolean): Menu {
  const place = { x: ship.x, y: ship.y };
  const options = [new Option(ship, "stay", place)];
  if (isSmall && ship.canUndock && presence(ship, enemyFighters, RUSH_RADIUS) > 0)
    options.push(new Option(ship, "undock", place));
  return { ship, options };
}
