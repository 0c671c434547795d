import { beforeAll, describe, expect, it } from "vitest";
import { game } from "../../src/games/halite2/game.js";
import type { Frame } from "../../src/games/halite2/replay/format.js";
import type { Halite2Replay } from "../../src/games/halite2/replay/open-replay.js";
import { STANDARD_CONSTANTS } from "../../src/games/halite2/rules/constants.js";
import { MODERN } from "../../src/games/halite2/rules/imitation/profiles.js";
import { Halite2Match } from "../../src/games/halite2/rules/match.js";
import { answer, playChaos, scene, textOf } from "./referee-support.js";

const parse = () => JSON.parse(text);
type Edit = (document: ReturnType<typeof parse>) => unknown;
let text: string;

function openEdited(edit: Edit) {
  const document = parse();
  edit(document);
  return game.openReplay(document);
}

function keepOnlyRanks(file: ReturnType<typeof parse>) {
  for (const player of Object.keys(file.stats)) file.stats[player] = { rank: file.stats[player].rank };
}

beforeAll(async () => {
  const match = game.createMatch({
    names: ["", ""],
    seed: 3,
    size: { width: 160, height: 120 },
    record: true,
  });
  playChaos(match, 2);
  text = await textOf(await match.encodeReplay());
});

describe("a Halite II replay", () => {
  it("verifies as written", () => {
    expect(text).toContain('"destroyed"');
    expect(openEdited(() => {}).verify()).toBeNull();
    expect(openEdited(() => {}).accidents?.()).toEqual([]);
  });

  it.each<[string, Edit]>([
    ["any stats but ranks", keepOnlyRanks],
    ["stats", (file) => delete file.stats],
    ["constants", (file) => delete file.constants],
    ["a frame count or an engine version", (file) => [delete file.num_frames, delete file.engine_version]],
  ])("is exact without %s", (_what, edit) => {
    const replay = openEdited(edit);
    expect([replay.verify(), replay.accidents?.()]).toEqual([null, []]);
    expect((replay as Halite2Replay).recording.stats[0]).toMatchObject({
      rank: parse().stats[0].rank,
      total_ship_count: parse().stats[0].total_ship_count,
      last_frame_alive: parse().stats[0].last_frame_alive,
    });
  });

  it("agrees but for rounding when a position is off in its last bits, and no further", () => {
    const nudged = (by: number) =>
      openEdited((file) =>
        Object.assign(file.frames[3].ships[0][0], { x: file.frames[3].ships[0][0].x + by }),
      );
    expect(nudged(1e-13).verify()).toBeNull();
    expect(nudged(1e-13).accidents?.()[0]).toMatchObject({ name: "rounding", firstTurn: 3 });
    expect(nudged(1e-9).verify()).toMatchObject({ turn: 3, subject: "ship 0 x" });
  });

  it("is exact in no more orders of simultaneous events than there are known builds", async () => {
    const { match, play } = scene(
      [
        [0, 1, 20],
        [0, 1, 30],
        [0, 1, 40],
      ],
      [],
      { MAX_TURNS: 1 },
    );
    play("t 0 7 180 t 1 7 180 t 2 7 180");
    const written = await textOf(await match.encodeReplay());
    const verdicts = ["012", "021", "102", "120", "201", "210"].map((order) => {
      const file = JSON.parse(written);
      file.frames[0].events = Array.from(order, (index) => file.frames[0].events[index]);
      const replay = game.openReplay(file);
      expect(replay.verify()).toBeNull();
      return replay.accidents?.() ?? [];
    });
    expect(verdicts[0]).toEqual([]);
    expect(verdicts.flat().length).toBeGreaterThanOrEqual(4);
    for (const accident of verdicts.flat())
      expect(accident).toEqual({ name: "event order", firstTurn: 1, turns: 1 });
  });

  it("allows for the order of a damage sum in a fight over a planet, and for no more", async () => {
    // Ship 3 takes three shares of 64/3 and two of 64/4, which add up to 96 or to just under it.
    const ships = [0, 0, 0, 1, 2, 2].map((owner, id) => ({
      owner,
      x: 80 + 14 * Math.cos(id),
      y: 80 + 14 * Math.sin(id),
    }));
    const match = new Halite2Match({
      layout: {
        width: 240,
        height: 160,
        playerCount: 4,
        planets: [{ x: 80, y: 80, radius: 12 }],
        ships: [...ships, { owner: 3, x: 200, y: 10 }],
      },
      constants: { ...STANDARD_CONSTANTS, MAX_TURNS: 1 },
      profile: MODERN,
      seed: 1,
      record: true,
      names: ["", "", "", ""],
    });
    match.step(["a", "b", "c", "d"].map(answer));
    match.step(["d 0 0 d 1 0 d 2 0", "d 3 0", "d 4 0 d 5 0", ""].map(answer));
    const written = await textOf(await match.encodeReplay());
    const verdicts = [94, 95, 96, 97].map((damage) => {
      const file = JSON.parse(written);
      file.frames[1].ships[1][3].health = 255 - damage;
      return game.openReplay(file).verify()?.subject ?? "passes";
    });
    expect(verdicts).toEqual(["ship 3 health", "passes", "passes", "ship 3 health"]);
  });

  it("refuses a number that is not finite, in every field that it reads", () => {
    const seen = new Set<string>();
    const file = parse();
    const unread = /response_time|^poi|queue_number/;
    const visit = (table: Record<string, unknown>, path: string) => {
      for (const [key, value] of Object.entries(table)) {
        const field = `${path}${/^\d+$/.test(key) ? "" : key}.`;
        if (typeof value === "object" && value !== null) visit(value as typeof table, field);
        if (typeof value !== "number" || seen.has(field) || unread.test(field)) continue;
        seen.add(field);
        for (const bad of [Number.NaN, Number.POSITIVE_INFINITY]) {
          table[key] = bad;
          expect(() => game.openReplay(file), field).toThrow(`${key}: `);
        }
        table[key] = value;
      }
    };
    const busy = file.frames.find(({ events }: Frame) => events?.some(({ event }) => event === "attack"));
    Object.assign(file, { num_frames: 2, frames: [busy, file.frames[0]], moves: [file.moves[0]] });
    game.openReplay(file);
    visit(file, "");
    expect(seen.size).toBeGreaterThan(50);
  });

  it.each<[string, Edit]>([
    ["ship 0 health", (file) => file.frames[0].ships[0][0].health--],
    ["ship 0 x", (file) => Object.assign(file.frames[3].ships[0][0], { x: 1 })],
    ["ship 3", (file) => delete file.frames[2].ships[1][3]],
    ["ship 0 x", (file) => file.moves[1][0][0][0].angle++],
    ["planet 2 docking_spots", (file) => file.planets[2].docking_spots++],
    ["planet 1 health", (file) => file.frames[5].planets[1].health++],
    ["event 0", (file) => file.frames.find(({ events }: { events: [] }) => events.length).events.splice(0)],
    ["player 1 damage_dealt", (file) => file.stats[1].damage_dealt++],
    ["player 0 rank", (file) => file.stats[0].rank++],
    ["game over", (file) => [file.num_frames--, file.frames.pop(), file.moves.pop()]],
  ])("fails on a change to %s", (subject, edit) => {
    expect(openEdited(edit).verify()?.subject).toBe(subject);
  });

  it.each<[RegExp, Edit]>([
    [/^version: is newer than 31/, (file) => file.version++],
    [/^width: .*4096/, (file) => Object.assign(file, { width: 1e9 })],
    [/^frames.4.ships.0.0.health: is missing/, (file) => delete file.frames[4].ships[0][0].health],
    [/^frames.4.ships.1: is missing/, (file) => delete file.frames[4].ships[1]],
    [
      /^frames.0.ships: the owner of ship 0/,
      (file) => Object.assign(file.frames[0].ships[0][0], { owner: 7 }),
    ],
    [/^moves.0.0.0.0.type: /, (file) => Object.assign(file.moves[0][0][0][0], { type: "warp" })],
    [/^moves: has \d+ entries/, (file) => file.moves.pop()],
    [/^constants.DOCK_TURNS: /, (file) => Object.assign(file.constants, { DOCK_TURNS: 0 })],
  ])("is refused with %s", (message, edit) => {
    expect(() => openEdited(edit)).toThrow(message);
  });

  it("shows a bot the recorded frames when the game does not play as recorded", () => {
    const seen = (edit: Edit) =>
      Array.from(openEdited(edit).exchanges(1), ({ prompt, ...rest }) => {
        const { ships, planets } = prompt.message();
        const fleet = ships.map(({ id, x, health, status }) => [id, x.toFixed(9), health, status]);
        const sites = planets.map((planet) => ({ ...planet, ships: planet.ships.map(({ id }) => id) }));
        return JSON.stringify({ ...rest, fleet, sites });
      });
    expect(seen((file) => file.moves[1][0][0][0].angle++)).toEqual(seen(() => {}));
  });
});
