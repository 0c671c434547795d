import { defineGame, Refusal } from "halyard/game";
import { checkGame, quickGame } from "halyard/testing";
import { expect, it } from "vitest";
import { shellBot } from "../support/auction.js";

/** Each player adds to one of three heaps of its own. `changes` replaces parts of it. */
function heaps({ rules = {}, protocol = {}, ...rest } = {}) {
  const game = defineGame({
    name: "heaps",
    players: 2,
    longestGame: 20,
    ...rest,
    rules: {
      init: ({ random }) => ({ left: 4, heaps: [0, 1].map(() => [random.next(), 0, 0]) }),
      step: (state, orders) => step(state, orders),
      observe: (state, seat) => state.heaps[seat],
      outcome: (state) => ({ scores: state.heaps.map((own) => own[0]), isOver: state.left === 0 }),
      ...rules,
    },
    protocol: {
      writeView: (view) => [view.join(" ")],
      readView: ([line]) => line.split(" ").map(Number),
      writeOrder: ({ heap }) => `add ${heap}`,
      readOrder(line) {
        if (!/^add [012]$/.test(line)) throw new Refusal("no such heap");
        return { heap: Number(line[4]) };
      },
      ...protocol,
    },
  });
  const play = (turn) => void turn.orders.push({ heap: turn.random.integer(3) });
  return { game, bot: game.defineBot({ name: "adder", play }) };
}

function step(state, orders) {
  const next = structuredClone(state);
  for (const [seat, own] of orders.entries()) for (const { heap } of own) next.heaps[seat][heap] += 1;
  return { ...next, left: state.left - 1 };
}

function check(changes) {
  const { game, bot } = heaps(changes);
  return checkGame(game, { bots: [bot], seeds: [1], badReplies: 30 });
}

const lenient = { readOrder: (line) => ({ heap: Number(line.slice(4)) }) };
const mishap = (): never => {
  throw new TypeError("oops");
};
let calls = 0;

it("passes the sound game", async () => {
  expect(await check({})).toHaveLength(8);
  expect(await quickGame(heaps().bot, [shellBot()])).toMatchObject({
    turns: 4,
  });
});

it("takes orders that are no list for a throw of the bot's", async () => {
  const play = (turn) => {
    turn.orders = { heap: 1 };
  };
  const bot = heaps().game.defineBot({ name: "careless", play });
  await expect(quickGame(bot, [shellBot()])).rejects.toMatchObject({
    message: expect.stringContaining("turn.orders must be an array"),
    stack: expect.stringContaining("broken-games.test.ts"),
  });
});

it.each([
  [
    "rolls its own dice",
    { rules: { step: (...given) => Math.random() < 2 && step(...given) } },
    /rules.step is not deterministic.*Math.random/,
  ],
  ["reads the clock", { rules: { observe: () => [Date.now()] } }, /rules.observe is not deterministic/],
  [
    "keeps a count outside its state",
    { rules: { observe: () => [++calls] } },
    /"is deterministic".*turn 0's input/,
  ],
  [
    "changes the state",
    { rules: { step: (state) => Object.assign(state, { left: state.left - 1 }) } },
    /rules.step changes the state/,
  ],
  [
    "sorts the state to show it",
    { rules: { observe: (state) => state.heaps[0].sort() } },
    /rules.observe changes the state/,
  ],
  [
    "rounds a view",
    { protocol: { writeView: (view) => [view.map((heap) => heap.toFixed(2)).join(" ")] } },
    /a view does not survive/,
  ],
  [
    "reads numbers as text",
    { protocol: { readView: ([line]) => line.split(" ") } },
    /a view does not survive/,
  ],
  ["loses an order's heap", { protocol: { writeOrder: () => "add 0" } }, /an order does not survive/],
  [
    "refuses its own orders",
    { protocol: { writeOrder: ({ heap }) => `put ${heap}` } },
    /an order does not survive.*no such heap/,
  ],
  ["never ends", { rules: { outcome: () => ({ scores: [0, 0], isOver: false }) } }, /never ends.* 20 turns/],
  ["lets a bad order into its state", { protocol: lenient }, /"survives bad orders".*answers \[.*NaN/],
  [
    "throws on a bad line",
    {
      protocol: { readOrder: (line) => ({ heap: JSON.parse(line.slice(4)) }) },
      rules: { step: (state) => step(state, []) },
    },
    /"survives bad orders".*readOrder.*SyntaxError/,
  ],
  [
    "needs an order",
    {
      rules: {
        step: (state, orders) =>
          step(
            state,
            orders.map((own) => [{ heap: own[0].heap }]),
          ),
      },
    },
    /"survives bad orders".*rules.step threw TypeError/,
  ],
  [
    "paints nowhere",
    { painter: () => ({ width: 1, height: 1, shapes: [{ kind: "circle" }] }) },
    /bad picture: shapes.0.x: is missing/,
  ],
])("catches a game that %s", async (_what, changes, message) => {
  await expect(check(changes)).rejects.toThrow(message);
});

it.each([
  [
    { rules: { init: mishap } },
    /at fault in turn 0 of seed 1: rules.init threw TypeError: oops \(at .*broken-games.test.ts:\d+/,
  ],
  [{ rules: { step: () => {} } }, "in turn 1 of seed 1: rules.step returned nothing"],
  [{ rules: { step: async () => mishap() } }, "rules.step must not be async"],
  [{ rules: { outcome: () => ({ scores: [1], isOver: false }) } }, 'rules.outcome returned {"scores":[1]'],
  [{ protocol: { writeView: () => ["a\nb"] } }, "protocol.writeView returned"],
  [{ protocol: { readView: mishap } }, "protocol.readView threw"],
  [{ protocol: { writeOrder: mishap } }, "protocol.writeOrder, given an order of adder, threw"],
  [{ protocol: { readOrder: mishap } }, /protocol.readOrder, given "add \d", threw/],
  [{ rules: { observe: undefined } }, "rules.observe: is missing"],
  [{ players: 1 }, "players: expected a whole number from 2 to 10"],
  [{ paint() {} }, "paint: is not a field of a game"],
])("names the game's fault in play, and blames no bot (%#)", async (changes, message) => {
  const played = quickGame(heaps(changes).bot, [shellBot()]);
  await expect(played).rejects.toMatchObject({ name: "InputError" });
  await expect(played).rejects.toThrow(message);
});
