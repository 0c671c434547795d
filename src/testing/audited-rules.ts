import { isDeepStrictEqual } from "node:util";
import { InputError } from "../core/errors.js";
import type { GameDefinition, TextProtocol } from "../core/rules.js";
import { describeThrow, quote, spell } from "../own-game/faults.js";

/** The same game, which throws as soon as one of its functions is impure or its protocol loses something. */
export function audited(definition: GameDefinition): GameDefinition {
  const { rules, protocol, painter } = definition;
  return {
    ...definition,
    rules: {
      init: (context) =>
        plain(
          "rules.init",
          pure("rules.init", {}, () => rules.init(context)),
        ),
      step: (state, orders, context) =>
        plain(
          "rules.step",
          pure("rules.step", { state, orders }, () => rules.step(state, orders, context)),
          state,
        ),
      observe: (state, seat) => pure("rules.observe", { state }, () => rules.observe(state, seat)),
      outcome: (state) => pure("rules.outcome", { state }, () => rules.outcome(state)),
    },
    protocol: {
      writeView(view: unknown): readonly string[] {
        const lines = pure("protocol.writeView", { view }, () => protocol.writeView(view));
        if (Array.isArray(lines)) expectSame("a view", view, lines, () => protocol.readView([...lines]));
        return lines;
      },
      readView: (lines) => pure("protocol.readView", {}, () => protocol.readView(lines)),
      writeOrder: (order) => protocol.writeOrder(order),
      readOrder: (line, view) => pure("protocol.readOrder", { view }, () => protocol.readOrder(line, view)),
    },
    painter: painter && ((state) => pure("painter", { state }, () => painter(state))),
  };
}

export function expectOrderSurvives(
  protocol: TextProtocol<unknown, unknown>,
  order: unknown,
  view: unknown,
): void {
  const line = protocol.writeOrder(order);
  expectSame("an order", order, line, (): unknown => protocol.readOrder(String(line).trim(), view));
}

function expectSame(what: string, sent: unknown, text: unknown, read: () => unknown): void {
  let got: string;
  try {
    const received = read();
    // Text has no negative zero, no class and no member that is undefined.
    if (isDeepStrictEqual(JSON.parse(spell([sent])), JSON.parse(spell([received])))) return;
    got = `is read back as ${quote(received)}`;
  } catch (error) {
    got = `cannot be read back: ${describeThrow(error)}`;
  }
  throw new InputError(
    `${what} does not survive the protocol: ${quote(sent)} is written as ${quote(text)}, and ${got}`,
  );
}

function pure<Result>(part: string, given: Readonly<Record<string, unknown>>, call: () => Result): Result {
  const before = Object.values(given).map(spell);
  const [{ random }, { now }] = [Math, Date];
  let outside: string | null = null;
  const noting = (name: string, real: () => number) => (): number => {
    outside = name;
    return real();
  };
  Math.random = noting("Math.random()", random);
  Date.now = noting("Date.now()", now);
  let result: Result;
  try {
    result = call();
  } finally {
    Math.random = random;
    Date.now = now;
  }
  if (outside !== null)
    throw new InputError(`${part} is not deterministic: it calls ${outside}; use context.random`);
  const changed = Object.keys(given).find((name: string, at: number) => spell(given[name]) !== before[at]);
  if (changed !== undefined)
    throw new InputError(`${part} changes the ${changed} that it is given; copy it first`);
  return result;
}

/** A number that was not read as one spreads through the state without a throw. */
function plain(part: string, state: unknown, previous?: unknown): unknown {
  const hasNaN = (value: unknown): boolean => spell(value).includes('"NaN"');
  if (hasNaN(state) && !hasNaN(previous))
    throw new InputError(`${part} puts NaN in the state: ${quote(state)}`);
  return state;
}
