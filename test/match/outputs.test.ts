import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { expect, it } from "vitest";
import { resolveBot } from "../../src/loader/resolve-bot.js";
import * as kinds from "../../src/outputs/kinds.js";
import { Outputs } from "../../src/outputs/outputs.js";
import { scratchFolder } from "../support/cli.js";

const claim = (path: string, kind = kinds.MODEL, rule = {}) =>
  new Outputs({ force: false, bots: [], inputs: [], ...rule }).claim(path, kind);

function folderWith(files: Record<string, string | Uint8Array>) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(folder, name)), { recursive: true });
    fs.writeFileSync(join(folder, name), content);
  }
  return (name: string) => join(folder, name);
}

function released(name: string) {
  const bytes = fs.readFileSync(new URL(`../released/0.1.0/${name}`, import.meta.url));
  return name.endsWith(".large.gz") ? gunzipSync(bytes) : bytes;
}

const PACKED = released("ants-bot.js.large.gz");
const RELEASED = [
  [kinds.REPLAY, released("game.hlt.large.gz")],
  [kinds.NOTES, released("game.hlt.notes.json.gz")],
  [kinds.PARAMETERS, released("parameters.json")],
  [kinds.FIXTURE, released("fixture.json")],
  [kinds.MODEL, released("model.json")],
  [kinds.CHECKPOINT, released("half.json.checkpoint.large.gz")],
  [kinds.LADDER_CSV, released("ladder.csv")],
  [kinds.LADDER_PAGE, released("ladder.html")],
  [kinds.PACK, PACKED],
  [kinds.PACK, Buffer.from(zipSync({ "MyBot.js": PACKED }))],
  [kinds.PAGE, released("heads/page.html")],
  [kinds.TRACE, released("heads/trace.json")],
  [kinds.BENCH_CHART, released("heads/chart.svg")],
  [kinds.TRAINING_PLOT, released("heads/plot.svg")],
  [kinds.ONNX, released("heads/model.onnx")],
  [kinds.VEC, released("heads/game_out.vec")],
] as const;

async function kindsThatReplace(content: string | Uint8Array) {
  const path = folderWith({ old: content })("old");
  const found = [];
  for (const kind of new Set([...RELEASED.map(([kind]) => kind), kinds.LOG])) {
    await claim(path, kind).then(
      () => found.push(kind),
      (error) => expect(error.message).toContain(`exists and is not ${kind.name};`),
    );
  }
  return found;
}

it.each(RELEASED.map(([kind, bytes]) => [kind.name, kind, bytes] as const))(
  "only its own kind replaces %s of release 0.1.0, however it was saved since",
  async (_name, kind, bytes) => {
    expect(await kindsThatReplace(bytes)).toEqual([kind]);
    const isText = !bytes.includes(0) && kind !== kinds.ONNX;
    if (isText) expect(await kindsThatReplace(`\uFEFF${bytes}`.replaceAll("\n", "\r\n"))).toEqual([kind]);
  },
);

it.each([
  ["parameters written by hand", '{ "caution": 3 }'],
  ["other JSON", "null"],
  ["a page", "<!doctype html><title>Halyard</title><h1>My ladder</h1>"],
  ["a table", "rank,bot,notes\n1,a,b\n"],
  ["another program's trace", '{"traceEvents":[{"cat":"v8"}]}'],
  ["an archive of sources", zipSync({ "MyBot.js": Buffer.from("// mine") })],
  ["an archive that holds more than a packed bot", zipSync({ "MyBot.js": PACKED, notes: PACKED })],
])("nothing replaces %s", async (_name, content) => {
  expect(await kindsThatReplace(content)).toEqual([]);
});

it("writes through a link, even one to nothing yet, and keeps permissions", async () => {
  const at = folderWith({ "real/empty": "" });
  fs.chmodSync(at("real/empty"), 0o600);
  for (const name of ["empty", "new"]) {
    fs.symlinkSync(`real/${name}`, at(name));
    (await claim(at(name))).write(name);
    expect([fs.readlinkSync(at(name)), fs.readFileSync(at(`real/${name}`), "utf8")]).toEqual([
      `real/${name}`,
      name,
    ]);
  }
  expect(fs.statSync(at("empty")).mode & 0o777).toBe(0o600);
  expect(fs.readdirSync(at("real"))).toEqual(["empty", "new"]);
});

it("refuses one file for two outputs, by any name, though not one device", async () => {
  const at = folderWith({ old: "" });
  fs.linkSync(at("old"), at("hard"));
  fs.symlinkSync("new", at("soft"));
  for (const names of [
    [at("old"), at("hard")],
    [at("soft"), `${at("down")}/../new`],
    [at("above"), at("above/below")],
  ]) {
    const outputs = new Outputs({ force: true, bots: [], inputs: [] });
    await outputs.claim(names[0], kinds.PAGE);
    await expect(outputs.claim(names[1], kinds.PAGE)).rejects.toThrow("two different outputs");
  }
  const outputs = new Outputs({ force: false, bots: [], inputs: [] });
  for (const kind of [kinds.PAGE, kinds.TRACE]) (await outputs.claim("/dev/null", kind)).write("gone");
  expect(fs.statSync("/dev/null").isCharacterDevice()).toBe(true);
});

it.each([
  ["python3 HERE/py/MyBot.py", ["py/MyBot.py", "py/hlt/game.py"]],
  ["cd HERE/py && python3 -m MyBot", ["py/MyBot.py", "py/hlt/game.py"]],
  ["./bot --config='HERE/my settings.json' <HERE/data.json", ["my settings.json", "data.json"]],
  ['sh -c "node HERE/bot.js"', ["bot.js", "data.json"]],
  ["halyard bot ants walker+HERE/data.json", ["data.json"]],
  ["HERE/reader.js", ["reader.js", "my settings.json"]],
  ["walker+HERE/data.json", ["data.json"]],
])("knows the inputs of the bot %s", async (bot, expected) => {
  const files = {
    "py/MyBot.py": "import hlt",
    "py/hlt/game.py": "pass",
    "other.py": "pass",
    "bot.js": 'console.log(require("./data.json"));',
    "reader.js": 'import fs from "node:fs"; fs.readFileSync(new URL("my settings.json", import.meta.url));',
    "my settings.json": "{}",
    "data.json": "{}",
  };
  const at = folderWith(files);
  const bots = [await resolveBot("ants", bot.replaceAll("HERE", at(".")))];
  const outputs = new Outputs({ force: true, bots, inputs: [] });
  const refused = [];
  for (const name of Object.keys(files))
    await outputs.claim(at(name), kinds.PAGE).catch(() => refused.push(name));
  expect(refused).toEqual(expected);
});
