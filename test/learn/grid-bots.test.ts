import { Random } from "halyard";
import * as ants from "halyard/ants";
import { playGame } from "halyard/arena";
import * as halite1 from "halyard/halite1";
import { describe, expect, it } from "vitest";
import antsBot from "../../bots/ants/learned/index.js";
import antsTask from "../../bots/ants/learned/task.js";
import halite1Task from "../../bots/halite1/learned/task.js";

function crowdedHalite1() {
  const random = new Random(1);
  const squares = Array.from({ length: 144 }, (_, index) => ({
    x: index % 12,
    y: Math.floor(index / 12),
    owner: [1, 1, 1, 1, 0, 0, 2, 2, 0, 3, 0, 0][index % 12],
    strength: random.integer(256),
    production: random.integer(9),
  }));
  return halite1.createTurn({ width: 12, height: 12, squares });
}

const crowdedAnts = () => ants.createTurn(["..a.a*..b.b.", ".%a....bb.1.", "0..aa%....c.", "...a........"]);

describe.each([
  ["halite1", halite1Task, crowdedHalite1, "improved", { width: 20, height: 20 }],
  ["ants", antsTask, crowdedAnts, "walker", { width: 40, height: 32 }],
])("the learned bot of %s", (game, task, scene, opponent, size) => {
  it(`beats ${opponent}`, async () => {
    const { players } = await playGame({
      game,
      bots: ["learned", opponent],
      seed: 1,
      size,
      timeLimits: false,
    });
    expect(players).toMatchObject([{ rank: 1, ejected: null, warnings: [] }, { rank: 2 }]);
  });

  it("labels its own orders with the actions that gave them", () => {
    const turn = scene();
    const { view, orders } = task.controlsOf(turn);
    const rows = task.createAgent().observe(turn);
    expect(rows.features.every(Number.isFinite)).toBe(true);
    const memory = task.setup(view);
    task.observe(view, { features: new Float32Array(task.features.width), add: () => 0 }, memory);
    const actions = Uint8Array.from(rows.units, (_, row) => row % 5);
    task.act(view, { units: rows.units, actions }, orders, memory);
    const labels = { ...rows, actions: new Int8Array(actions.length).fill(-1) };
    task.label(view, labels, orders, memory);
    expect([...labels.actions]).toEqual([...actions]);
    expect(Uint8Array.from(rows.units, (square) => orders[square])).not.toEqual(actions);
  });
});

it("a learned ant takes an empty hill, but does not walk into three guards", () => {
  const orderAmong = (guard: string) => {
    const row = (text: string) => text.replace("b", guard).padEnd(24, ".");
    const picture = ["", "", "", "....b", "a...b1", "....b", "", "", "", "", "", ""].map(row);
    const turn = ants.createTurn(picture, antsBot);
    antsBot.play(turn, antsBot.setup(turn));
    return turn.myAnts[0].order;
  };
  expect(orderAmong(".")).toBe("e");
  expect(orderAmong("b")).not.toBe("e");
});
