import {
  type Choices,
  type Credit,
  defineTask,
  type Halite2Task,
  type Labels,
  type Rows,
  type View,
} from "halyard/halite2/env";
import { giveCredit, stakeIn } from "./options/credit.js";
import { listErrands } from "./options/errands.js";
import { carryOut } from "./options/flight.js";
import { labelOf } from "./options/label.js";
import { addManoeuvres } from "./options/manoeuvres.js";
import { MAX_OPTIONS, type Menu, type Option } from "./options/option.js";
import { describeOptions, OPTION_WIDTH } from "./options/option-features.js";
import { RULES } from "./options/rules.js";
import { Scene } from "./options/scene.js";
import { describeGame, describeShip, SHARED_WIDTH } from "./options/ship-features.js";
import { fleetWorths, leadOf } from "./options/standing.js";

const MAX_UNITS = 512;
/** For each turn of a duel without a miner. Running away keeps the lead as it is, but wins nothing. */
const STALLING_COST = 0.005;

interface Memory {
  scene: Scene;
  /** By row. */
  menus: Menu[];
  /** By player, the ships seen so far; and the highest of their ids. */
  readonly built: number[];
  lastId: number;
  lead: number;
}

/** One scene serves a turn's reward and its rows. */
function sceneOf(view: View, memory: Memory): Scene {
  if (memory.scene.view !== view) memory.scene = new Scene(view, memory.scene);
  return memory.scene;
}

function observe(view: View, rows: Rows, memory: Memory): void {
  const scene = sceneOf(view, memory);
  for (const { id, owner } of scene.crafts) {
    if (id <= memory.lastId) continue;
    memory.lastId = id;
    memory.built[owner]++;
  }
  const game = describeGame(scene, leadOf(memory.built, view.me));
  memory.menus = listErrands(scene).slice(0, MAX_UNITS);
  for (const menu of memory.menus) {
    addManoeuvres(scene, menu);
    const start = rows.add(menu.ship.id, 2 ** menu.options.length - 1);
    rows.features.set(game, start);
    rows.features.set(describeShip(scene, menu), start + game.length);
    describeOptions(scene, menu, rows.features, start + SHARED_WIDTH);
  }
}

const task: Halite2Task<Memory> = defineTask<Memory>({
  features: {
    name: "halite2-prospects-2",
    width: SHARED_WIDTH + MAX_OPTIONS * OPTION_WIDTH,
    perAction: OPTION_WIDTH,
  },
  actions: { name: "halite2-options", count: MAX_OPTIONS },
  maxUnits: MAX_UNITS,
  setup: (view: View): Memory => ({
    scene: new Scene(view, null),
    menus: [],
    built: new Array<number>(view.playerCount).fill(0),
    lastId: -1,
    lead: 0,
  }),
  observe,
  act(view: View, { actions }: Choices, orders: Int32Array, { menus }: Memory): void {
    const chosen = menus.map(({ options }: Menu, row: number): Option => options[actions[row]]);
    carryOut(view, chosen, orders);
  },
  label(view: View, { actions }: Labels, orders: Int32Array, { menus }: Memory): void {
    for (const [row, menu] of menus.entries()) actions[row] = labelOf(view, menu, orders[menu.ship.id]);
  },
  rules: RULES,
  credit(view: View, _choices: Choices, credit: Credit, memory: Memory): void {
    const before = memory.scene;
    giveCredit(before, sceneOf(view, memory), memory.menus, credit);
  },
  stake: (row: number, other: number, { scene, menus }: Memory): number =>
    stakeIn(scene, menus[row].ship, menus[other].ship),
  reward(view: View, outcome: number | null, memory: Memory): number {
    const before = memory.lead;
    const scene = sceneOf(view, memory);
    memory.lead = outcome ?? leadOf(fleetWorths(scene), view.me);
    return memory.lead - before - (scene.miners.length === 0 && scene.rivalCount === 1 ? STALLING_COST : 0);
  },
});

export default task;
