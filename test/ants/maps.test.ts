import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Random } from "../../src/core/random.js";
import { game } from "../../src/games/ants/game.js";
import { squaresOf } from "../../src/games/ants/map/ants-map.js";
import { generateMap } from "../../src/games/ants/map/generate-map.js";
import { findSymmetry } from "../../src/games/ants/map/symmetry.js";
import { mapText, playAtRandom } from "./referee-support.js";

const clean = mapText(["%.....%.....", "..0.....B...", "*.........a.", "...%.....%.."]);
const start = (text: string, more = {}) =>
  game.createMatch({ names: ["a", "b"], seed: 1, map: { path: "my.map", text }, record: true, ...more });
const play = (text: string) => playAtRandom(start(text), 1, 20).encodeReplay();

describe("a map file", () => {
  it.each([
    ["CRLF", clean.replaceAll("\n", "\r\n")],
    ["CR", clean.replaceAll("\n", "\r")],
    ["a BOM", `\ufeff${clean}`],
    ["blank rows", `\n${clean.replaceAll("\n", "\n \n")}`],
    ["upper-case keys", clean.replace(/^\w+/gm, (key) => key.toUpperCase())],
    ["tabs and indents", clean.replace(/^(\w+) (.*)/gm, "  $1\t$2 ")],
    ["comments and other keys", `# rows 9\nmap_type maze\nscore 0 0\n${clean}`],
    ["no ants or food", clean.replace("B", "1").replace("*", ".").replace("a.\n", "..\n")],
  ])("with %s gives the same game", async (_, text) => {
    expect(await play(text)).toEqual(await play(clean));
  });

  it.each([
    ["", 'my.map: there is no "rows" line'],
    [
      clean.replace("cols 12", "cols twelve"),
      'line 2: "cols" must be a whole number from 1 to 256, not "twelve"',
    ],
    [clean.replace("rows 4", "rows 257"), 'line 1: "rows" must be a whole number from 1 to 256'],
    [clean.replace("players 2", "players 11"), 'line 3: "players" must be a whole number from 2 to 10'],
    [`${clean}cols 13`, 'line 8: "cols" was already 12 on line 2'],
    [`${clean}hive 1`, 'line 8: "hive" needs one number for each of the 2 players'],
    [clean.replace("rows 4", "rows 5"), 'line 1: "rows" is 5, but there are 4 "m" lines'],
    [clean.replace("rows 4", "rows 3"), 'line 7: "rows" is 3, but there are 4 "m" lines'],
    [`\n${clean.replace("*", "")}`, 'line 7: "cols" is 12, but this row has 11 squares'],
    [clean.replace("*", "\x1b"), 'line 6: "\\u001b" at col 0 is not one of'],
    [clean.replace("B", "C"), 'line 5: "C" at col 8 belongs to player 2'],
    [clean.replace("*", "0"), "player 0 has 2 hill(s) and player 1 has 1"],
    [clean.replace("*", "%"), "my.map: food needs a symmetric map"],
    [clean.replace("players 2", "players 3"), "my.map: the map is for 3 players, not 2"],
    [mapText(["0".repeat(33)]), "line 4: player 0 has more than the limit of 32 hills"],
    [clean + " ".repeat(2 ** 20), "larger than the limit of 1 MiB"],
  ])("that is broken gets its line and the cause (%#)", (text, message) => {
    expect(() => start(text)).toThrow(message);
  });

  it("cannot be given another size", () => {
    expect(() => start(clean, { size: { width: 4, height: 12 } })).toThrow(
      "contradicts my.map, which is 12x4",
    );
  });
});

describe("a generated map", () => {
  function expectFair(map, players: number) {
    const { torus, water, hills } = map;
    const land = torus.flood([hills[0].square], (square) => !water[square]);
    expect(land.size).toBe(water.filter((isWater) => !isWater).length);
    expect(hills.every(({ square }) => land.has(square) && !water[square])).toBe(true);
    const symmetry = findSymmetry(map, new Random(1));
    expect(symmetry).toHaveLength(players);
    for (const [player, move] of symmetry.entries()) {
      expect(water.every((isWater, square) => water[move(square)] === isWater)).toBe(true);
      expect(squaresOf(hills, 0).map(move).sort()).toEqual(squaresOf(hills, player).sort());
    }
    return land.size / torus.area;
  }

  it.each([2, 3, 4, 5, 6, 7, 8, 9, 10])(
    "for %i players is symmetric, connected and of contest size",
    (players) => {
      for (let seed = 0; seed < 4; seed++) {
        const map = generateMap(players, new Random(100 * players + seed));
        const landShare = expectFair(map, players);
        expect(landShare).toBeGreaterThan(0.5);
        expect(landShare).toBeLessThan(0.97);
        expect(map.torus.height <= 150 && map.torus.width <= 200).toBe(true);
      }
    },
  );

  it("has the size asked for, whenever the players divide a side", () => {
    const tiles = fc.integer({ min: 7, max: 12 });
    const property = fc.property(
      fc.integer({ min: 2, max: 10 }),
      tiles,
      fc.nat(40),
      fc.nat(),
      (players, tile, extra, seed) => {
        const size = { width: players * tile, height: 20 + extra };
        const map = generateMap(players, new Random(seed), size);
        expect(map.torus).toMatchObject(size);
        expectFair(map, players);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 60 });
  });

  it.each([2, 4])("fits %i players on odd sides", (players) => {
    expectFair(generateMap(players, new Random(1), { width: 43, height: 37 }), players);
  });

  it.each([
    [3, 40, 40, "make the width or the height a multiple of 3"],
    [8, 41, 43, "make the width or the height a multiple of 2"],
    [10, 10, 10, "too small to keep their hills 6 squares apart"],
    [2, 257, 40, "each side must be from 8 to 256"],
    [1, 40, 40, "Ants needs 2 to 10 bots, not 1"],
  ])("for %i players at %ix%i is refused with the reason", (players, width, height, message) => {
    expect(() => generateMap(players, new Random(1), { width, height })).toThrow(message);
  });
});
