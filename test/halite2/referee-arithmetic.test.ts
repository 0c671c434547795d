import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { asRead, writeDecimal } from "../../src/games/halite2/protocol/decimals.js";
import { idOf, Ship } from "../../src/games/halite2/rules/bodies.js";
import { STANDARD_CONSTANTS } from "../../src/games/halite2/rules/constants.js";
import { contactTime, exactContactTime, NO_CONTACT } from "../../src/games/halite2/rules/contact.js";
import { findEvents } from "../../src/games/halite2/rules/find-events.js";
import { Extended } from "../../src/games/halite2/rules/imitation/extended.js";
import { sortLatestFirst } from "../../src/games/halite2/rules/imitation/gnu-sort.js";
import { HashTable, inHashOrder } from "../../src/games/halite2/rules/imitation/hash-table.js";
import { LADDER, MODERN } from "../../src/games/halite2/rules/imitation/profiles.js";
import { Vector } from "../../src/games/halite2/rules/imitation/vector.js";
import { AT_REST, Drive } from "../../src/games/halite2/rules/velocity.js";
import { scene } from "./referee-support.js";

const drive = new Drive(MODERN, 7);
const whole = (min: number, max: number) => fc.integer({ min, max });
/** Axes and whole numbers often, since that is where results fall right on a boundary. */
const velocity = fc
  .tuple(whole(0, 7), fc.oneof(whole(0, 719), fc.constantFrom(0, 30, 60, 90, 180, 270)))
  .map(([magnitude, angle]) => drive.thrust(AT_REST, magnitude, angle));

describe("80-bit floats", () => {
  it("round to 64 bits, with ties to even", () => {
    const onePlus = (low: number) => Extended.of(1, low).toDoubles();
    expect(onePlus(2 ** -63)).toEqual([1, 2 ** -63]);
    expect(onePlus(2 ** -64)).toEqual([1, 0]);
    expect(onePlus(3 * 2 ** -64)).toEqual([1, 2 ** -62]);
    expect(Extended.of(1).over(Extended.of(-3)).toFixed(22)).toBe("-0.3333333333333333333424");
    expect(Extended.of(2).squareRoot().toFixed(22)).toBe("1.4142135623730950487638");
    expect(Extended.of(2 ** -18).toFixed(17)).toBe("0.00000381469726562");
  });

  it("add in doubles just as in big integers", () => {
    // Few bits at scattered places give ties, cancellation and sums just under a power of two.
    const bit = fc.tuple(whole(-3, 3), whole(-135, 8)).map(([units, place]) => units * 2 ** place);
    const high = fc.oneof(bit, fc.constantFrom(1, -1, 64, 1 + 2 ** -52, 2 ** -53, 2 ** -64, -(2 ** -65)));
    const number = fc.tuple(high, bit).map(([first, second]) => Extended.of(first, second));
    const vector = fc.oneof(
      velocity,
      fc.tuple(number, number).map(([x, y]) => Vector.of(x, y)),
    );
    const property = fc.property(vector, vector, (left, right) => {
      const quick = left.plus(right);
      const slow = Vector.of(left.exactX.plus(right.exactX), left.exactY.plus(right.exactY));
      return (["x", "y", "xLow", "yLow"] as const).every((part) => quick[part] === slow[part]);
    });
    fc.assert(property, { seed: 1, numRuns: 5000 });
  });

  it("print and read back in doubles just as in big integers", () => {
    const high = fc.tuple(whole(1, 2 ** 30), whole(-42, -18), fc.constantFrom(1, Math.PI / 4));
    const property = fc.property(
      high,
      fc.oneof(whole(-1024, 1024), fc.constantFrom(0, 1023, 1024)),
      ([units, place, factor], lastBits) => {
        const value = units * 2 ** place * factor;
        const exact = Extended.of(value, lastBits * 2 ** (Math.floor(Math.log2(value)) - 63));
        const text = exact.toFixed(17);
        return writeDecimal(...exact.toDoubles()) === text && asRead(...exact.toDoubles()) === Number(text);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 5000 });
  });
});

describe("contacts", () => {
  it("come at the same tick whether or not doubles decide", () => {
    const ship = fc.tuple(whole(50, 58), whole(50, 58), velocity, velocity).map(([x, y, lastMove, move]) => {
      const body = new Ship(0, 0, new Vector(x, y).plus(lastMove), STANDARD_CONSTANTS);
      body.velocity = move;
      return body;
    });
    const property = fc.property(ship, ship, fc.constantFrom(0, 5), (first, second, range) => {
      return contactTime(first, second, range) === exactContactTime(first, second, range);
    });
    fc.assert(property, { seed: 1, numRuns: 5000 });
  });

  it("are all found by the grid", () => {
    const fleet = fc.array(fc.tuple(whole(0, 1), whole(0, 60), whole(0, 40), velocity), {
      minLength: 40,
      maxLength: 40,
    });
    const property = fc.property(fleet, (ships) => {
      const { world } = scene(
        ships.map(([owner, x, y]) => [owner, x, y]),
        [[30, 20, 6]],
      ).match;
      for (const ship of world.ships) ship.velocity = ships[ship.id]?.[3] ?? AT_REST;
      const expected = world.ships.flatMap((ship) =>
        [...world.ships.slice(ship.order + 1), ...world.planets].flatMap((other) =>
          (other.type === "ship" && other.owner !== ship.owner ? [0, 5] : [0])
            .filter((range) => contactTime(ship, other, range) !== NO_CONTACT)
            .map((range) => `${ship.key} ${other.key} ${range ? "attack" : "collision"}`),
        ),
      );
      const found = findEvents(world).filter(({ kind }) => kind !== "leaving");
      expect(found.map(({ ship, other, kind }) => `${ship.key} ${other.key} ${kind}`).sort()).toEqual(
        expected.sort(),
      );
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

describe("the C++ library's order", () => {
  it("is the same for a table filled at once as for one filled item by item", () => {
    const ids = fc.uniqueArray(whole(0, 5000), { maxLength: 300, size: "max" });
    const property = fc.property(ids, fc.constantFrom(MODERN, LADDER), (list, profile) => {
      const items = list.map((id) => ({ id }));
      const table = new HashTable<{ id: number }>(profile, idOf);
      for (const item of items) table.insert(item);
      expect(inHashOrder(items, profile, idOf).map(idOf)).toEqual(table.items.map(idOf));
    });
    fc.assert(property, { seed: 1, numRuns: 50 });
  });

  it("matches std::sort on times that drive it into its heapsort", () => {
    const times =
      "0 39 2 37 1 35 0 33 2 31 1 29 0 27 2 25 1 23 0 21 40 38 36 34 32 30 28 26 24 22 0 3 2 2 1 0 0 3 2 2";
    const sorted = sortLatestFirst(times.split(" ").map((time, id) => ({ time: Number(time), id })));
    expect(sorted.map(idOf).slice(20).join(" ")).toBe(
      "37 31 14 39 8 2 38 32 33 16 10 4 34 6 35 36 18 30 0 12",
    );
  });
});
