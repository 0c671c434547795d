import { beforeAll, describe, expect, it } from "vitest";
import { game } from "../../src/games/halite2/game.js";
import { playChaos, textOf } from "./referee-support.js";

const parse = () => JSON.parse(text);
type Edit = (document: ReturnType<typeof parse>) => unknown;
let text: string;

function openEdited(edit: Edit) {
  const document = parse();
  edit(document);
  return game.openReplay(document);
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
    [/^stats.1: is missing/, (file) => delete file.stats[1]],
    [/^constants.DOCK_TURNS: /, (file) => Object.assign(file.constants, { DOCK_TURNS: 0 })],
  ])("is refused with %s", (message, edit) => {
    expect(() => openEdited(edit)).toThrow(message);
  });

  it("shows a bot the recorded frames when the game does not play as recorded", () => {
    const seen = (edit: Edit) =>
      Array.from(openEdited(edit).exchanges(1), ({ prompt, ...rest }) => {
        const { ships, planets } = prompt.message();
        const fleet = ships.map(({ id, x, health, status }) => [id, x.toFixed(9), health, status]);
        return JSON.stringify({ ...rest, fleet, planets });
      });
    expect(seen((file) => file.moves[1][0][0][0].angle++)).toEqual(seen(() => {}));
  });
});
