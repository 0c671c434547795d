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

/** From the ground up. A folder imports only those before it. */
const LAYERS =
  `core io backend network search grid runtime drawing own-game games processes loader replay outputs match
  viewer pack rerun profile dataset arena fit env learn scaffold index.ts bots bench testing official cli build`.split(
    /\s+/,
  );
const layerOf = (path: string) =>
  /^src\/games\/\w+\/official\//.test(path)
    ? "official"
    : path
        .replace(/^src\//, "")
        .split("/")[0]
        .replace(".js", ".ts");
const ownImports = imports.filter(({ file, target }) =>
  [file, target].every((path) => /^(src|bench|bots)\/(?!.*template\/)/.test(path)),
);

it("every folder has a place, and imports only those under it", () => {
  expect(new Set(ownImports.flatMap(({ file, target }) => [layerOf(file), layerOf(target)]))).toEqual(
    new Set(LAYERS),
  );
  const heightOf = (path: string) => LAYERS.indexOf(layerOf(path));
  expect(ownImports.filter(({ file, target }) => heightOf(target) > heightOf(file))).toEqual([]);
});

it("no file imports itself, however indirectly", () => {
  const cleared = new Set<string>();
  const visit = (file: string, trail: string[]) => {
    expect(trail, `a circle through ${file}`).not.toContain(file);
    if (cleared.has(file)) return;
    for (const entry of ownImports)
      if (entry.file === file) visit(entry.target.replace(/\.js$/, ".ts"), [...trail, file]);
    cleared.add(file);
  };
  for (const file of files) visit(file, []);
});

it("only the loader reads the list of games", () => {
  const readers = imports.filter(({ target }) => target === "src/games/registry.js");
  expect(readers.map(({ file }) => file)).toEqual(["src/loader/games.ts"]);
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
    ["halyard", "halyard/model", `halyard/${gameOf(file)}`, `halyard/${gameOf(file)}/env`].includes(target) ||
    target.startsWith(`bots/${gameOf(file)}/`);
  expect(importsFrom(/^bots\//).filter((entry) => !isAllowed(entry))).toEqual([]);
});
