import { createTurn } from "halyard/halite2";
import { expect, it } from "vitest";
import tactician from "../../bots/halite2/tactician/index.js";

it("takes a bot's declared parameters, or plain values", () => {
  const { parameters } = tactician;
  expect(createTurn({ parameters }).parameters.fightRadius).toBe(parameters.fightRadius.value);
  expect(createTurn({ parameters: { gap: 2 } }).parameters).toEqual({ gap: 2 });
});

it.each([
  [{ ships: [{ x: 1, y: 1, planetId: 7 }] }, "needs the planetId"],
  [{ ships: [{ x: 1, y: 1, status: "docked" }] }, "needs the planetId"],
  [{ ships: [{ x: 1, y: 1, status: "Docked" }] }, "but got Docked"],
  [{ planets: [{ x: 9, y: 9, radius: -3 }] }, "radius"],
  [{ width: Number.NaN }, "width"],
])("refuses the impossible scene %j", (scene, cause) => {
  expect(() => createTurn(scene)).toThrow(cause);
});

it.each([0, 9, 10, 99, 100, 999, 1000, 1007, 20_030, 999_999, 1e6, 2 ** 40, -3])(
  "writes the id %d in a reply",
  (id) => {
    const turn = createTurn({ ships: [{ id, x: 50, y: 50 }] });
    turn.thrust(turn.myShips[0], 7, 205);
    expect(turn.commands()).toBe(`t ${id} 7 205`);
  },
);
