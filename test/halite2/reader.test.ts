import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { protocol } from "../../src/games/halite2/protocol/reader.js";
import { describeWithReference, referencePath } from "../support/reference.js";

function readState(state: string) {
  const read = protocol.createReader();
  read("1");
  read("240 160 ");
  return read(state);
}

const shipAt = (x: string) => ` 1 0 1 7 ${x} 2.5 255 0.0 0.0 0 0 0 0 0`;

describe("the Halite II reader", () => {
  it("gives a set-up message and then turns, in which a planet of player 0 is owned", () => {
    const read = protocol.createReader();
    const state =
      " 2 0 1 4 1.5 2.5 200 0.0 0.0 2 9 0 0 1 0 2 9 5 6 765 3.0 1 12 432 1 0 1 4 10 50 60 9 4 2 0 9 0 0 0";
    expect([read("1"), read("240 160 ")]).toEqual([null, null]);
    expect(read(state)).toMatchObject({
      phase: "setup",
      playerId: 1,
      width: 240,
      height: 160,
      playerCount: 2,
      ships: [
        { id: 4, owner: 0, x: 1.5, y: 2.5, health: 200, status: "docked", planet: { id: 9 }, progress: 0 },
      ],
      planets: [
        { id: 9, radius: 3, spots: 1, storedProduction: 12, owner: 0, freeSpots: 0, ships: [{ id: 4 }] },
        { id: 10, owner: null, freeSpots: 2, ships: [] },
      ],
    });
    expect(read("")).toBeNull();
    expect(read(state)?.phase).toBe("turn");
  });

  it("reads a coordinate exactly as Number does, even half way between two doubles", () => {
    const decimals = fc.bigInt(0n, 10n ** 17n - 1n).map((digits) => String(digits).padStart(17, "0"));
    const anywhere = fc.tuple(fc.nat(400), decimals).map(([whole, fraction]) => `${whole}.${fraction}`);
    const nearTie = fc
      .tuple(fc.bigInt(2n ** 52n, 2n ** 53n), fc.bigInt(44n, 51n), fc.bigInt(-30n, 30n))
      .map(([mantissa, shift, offset]) => (((2n * mantissa + 1n) * 10n ** 17n) >> (shift + 1n)) + offset)
      .map((scaled) => `${String(scaled).slice(0, -17)}.${String(scaled).slice(-17)}`);
    const other = fc.constantFrom("3", "-0.5", "1e2", "0.00000000000000001", "1.123456789012345678901");
    fc.assert(
      fc.property(fc.oneof(anywhere, nearTie, other), (x) => readState(shipAt(x))?.ships[0].x === Number(x)),
      { seed: 1, numRuns: 30_000 },
    );
  });

  it.each([
    [shipAt("east"), `expected a ship's x at column 10, but found "east"`],
    [shipAt("1.5½"), `found "1.5½"`],
    [shipAt("0x10"), `found "0x10"`],
    [shipAt("1e999"), `found "1e999"`],
    [" 1 0 999999999 7 1.0", "expected a ship's y at column 21, but found the end of the line"],
    [`${shipAt("1.0")} 5`, `expected the end of the line`],
    [" 1 0 1 7 1.0 2.5 255 0.0 0.0 4 0 0 0 0", "unknown docking status 4"],
    [" 1 3 0 0", "a game of 1 has no player 3"],
  ])("refuses %s", (state, message) => {
    expect(() => readState(state)).toThrow(message);
  });
});

describe.each(["wasm", "ts"])("the Halite II reader on %s", (backend) => {
  const zero = (0).toFixed(17);
  const shipsOf = (records: string[]) => {
    const read = protocol.createReader(backend);
    read("0");
    read("240 160 ");
    return read(` 1 0 ${records.length} ${records.join(" ")} 0`).ships;
  };
  const record = (id: number, x: string, velocity = zero) =>
    `${id} ${x} ${x} 255 ${zero} ${velocity} 0 1 2 0`;

  it("rounds as Number does just either side of halfway between two doubles", () => {
    const nearHalfway = fc
      .tuple(fc.nat(29), fc.bigInt(2n ** 52n, 2n ** 53n - 1n), fc.bigInt(-1n, 2n))
      .map(([exponent, mantissa, nudge]) => {
        const places = (((2n * mantissa + 1n) * 10n ** 17n) >> BigInt(56 - exponent)) + nudge;
        return String(places)
          .padStart(18, "0")
          .replace(/\d{17}$/, ".$&");
      });
    const texts = fc.sample(nearHalfway, { numRuns: 5000, seed: 1 });
    expect(shipsOf(texts.map((x, id) => record(id, x))).map((ship) => ship.x)).toEqual(texts.map(Number));
  });

  it("reads other spellings among the usual ones", () => {
    const usual = (1.25).toFixed(17);
    const records = [
      record(0, usual),
      record(1, "2e1"),
      ` ${record(2, usual)}`,
      record(1e12, usual),
      record(4, usual, "-7"),
      record(5, usual, usual),
    ];
    expect(
      shipsOf(records)
        .map(({ id, x }) => `${id} ${x}`)
        .join(),
    ).toBe("0 1.25,1 20,2 1.25,1000000000000 1.25,4 1.25,5 1.25");
  });

  it("refuses a stray character anywhere in a usual record", () => {
    const usual = record(3, (100.5).toFixed(17));
    for (let at = 0; at < usual.length; at++) {
      for (const stray of "/:é")
        expect(() => shipsOf([usual.slice(0, at) + stray + usual.slice(at + 1)])).toThrow("expected");
    }
    expect(() => shipsOf([usual.replace("0 1 2 0", "4 1 2 0")])).toThrow("unknown docking status 4");
  });
});

describeWithReference("the Halite II reader on the official engine's text", () => {
  it("agrees with Number on every coordinate", () => {
    const text = gunzipSync(readFileSync(referencePath("halite2/wire/strong-2p-medium.player0.txt.gz")));
    const read = protocol.createReader();
    const lines = String(text).match(/(?<=^>).*/gm) ?? [];
    expect(lines.length).toBeGreaterThan(150);
    for (const line of lines) {
      const message = read(line);
      const parsed = [
        ...(message?.ships ?? []).flatMap((ship) => [ship.x, ship.y, 0, 0]),
        ...(message?.planets ?? []).flatMap((planet) => [planet.x, planet.y, planet.radius]),
      ];
      expect(parsed).toEqual((line.match(/\d+\.\d+/g) ?? []).map(Number));
    }
  });
});
