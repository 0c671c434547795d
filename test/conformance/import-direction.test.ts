import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path/posix";
import { expect, it } from "vitest";
import { games } from "../../src/games/registry.js";

const GAMES = Object.keys(games);
const files = ["src", "bots", "bench", "assembly"].flatMap((root) =>
  readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".ts"))
    .map((file) => join(root, file)),
);
const codeOf = (file: string) => readFileSync(file, "utf8").replace(/\/\*[\s\S]*?\*\/|^\s*\/\/.*$/gm, "");
const imports = files.flatMap((file) =>
  Array.from(codeOf(file).matchAll(/(?:\bfrom |^import |\bimport\()"([^"]+)"/gm), ([, specifier]) => ({
    file,
    target: specifier.startsWith(".") ? join(dirname(file), specifier) : specifier,
  })),
);
const gameOf = (path: string) => path.split("/").find((part) => GAMES.includes(part));
const importsFrom = (pattern: RegExp) => {
  const found = imports.filter(({ file }) => pattern.test(file));
  expect(found).not.toEqual([]);
  return found;
};

it("core imports nothing from outside itself", () => {
  expect(importsFrom(/^src\/core\//).filter(({ target }) => !target.startsWith("src/core/"))).toEqual([]);
});

it("the layers under the games import only downwards", () => {
  const layers = ["core", "backend", "grid", "runtime"];
  const heightOf = (path: string) => layers.indexOf(path.split("/")[1]) + 1 || Number.POSITIVE_INFINITY;
  const upwards = importsFrom(new RegExp(`^src/(${layers.join("|")})/`)).filter(
    ({ file, target }) => /^(src|bench|bots)\//.test(target) && heightOf(target) > heightOf(file),
  );
  expect(upwards).toEqual([]);
});

it("a game is imported only by its own folders and the registry", () => {
  const crossings = imports.filter(({ file, target }) => gameOf(target) && gameOf(target) !== gameOf(file));
  expect(new Set(crossings.map(({ file }) => file))).toEqual(new Set(["src/games/registry.ts"]));
});

it("shared code never names a game", () => {
  const name = new RegExp(`["'\`](${GAMES.join("|")})["'\`]`);
  expect(files.filter((file) => !gameOf(file) && name.test(codeOf(file)))).toEqual([]);
});

it("bots import only the public entry points and their own game's bots", () => {
  const isAllowed = ({ file, target }) =>
    ["halyard", `halyard/${gameOf(file)}`].includes(target) || target.startsWith(`bots/${gameOf(file)}/`);
  expect(importsFrom(/^bots\//).filter((entry) => !isAllowed(entry))).toEqual([]);
});
