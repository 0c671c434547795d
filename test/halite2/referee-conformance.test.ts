import { deepStrictEqual } from "node:assert";
import { readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { game } from "../../src/games/halite2/game.js";
import { readRecording } from "../../src/games/halite2/replay/read-recording.js";
import { recordedAnswers, restart } from "../../src/games/halite2/replay/reenact.js";
import { exactAngle, exactDirection } from "../../src/games/halite2/rules/imitation/exact-trig.js";
import { LADDER, MODERN } from "../../src/games/halite2/rules/imitation/profiles.js";
import type { Halite2Match } from "../../src/games/halite2/rules/match.js";
import { describeWithReference, referencePath } from "../support/reference.js";
import { referenceText, textOf } from "./referee-support.js";

const referenceReplay = async (name: string) => JSON.parse(await referenceText("replays", `${name}.hlt`));

describeWithReference("the Halite II referee against the official engine", () => {
  it("finds all 23 replays exact", async () => {
    const files = readdirSync(referencePath("halite2", "replays"));
    expect(files).toHaveLength(23);
    for (const file of files) {
      const replay = game.openReplay(JSON.parse(await referenceText("replays", file)));
      expect([replay.verify(), replay.accidents?.()], file).toEqual([null, []]);
    }
  });

  it.each(["chaos-ram-2p", "ladder-2p-fakepsyho"])(
    "finds one point of health changed in %s",
    async (name) => {
      const document = await referenceReplay(name);
      const [ship] = Object.values<{ id: number; health: number }>(document.frames[100].ships[1]);
      ship.health--;
      expect(game.openReplay(document).verify()).toEqual({
        turn: 100,
        subject: `ship ${ship.id} health`,
        recorded: String(ship.health),
        computed: String(ship.health + 1),
      });
    },
  );

  it.each(["chaos-joust-2p-plain", "chaos-contest-4p", "chaos-startup-4p", "chaos-tie-4p", "chaos-ram-2p"])(
    "writes %s again byte for byte, but for response times",
    async (name) => {
      const original = await referenceText("replays", `${name}.hlt`);
      const recording = readRecording(JSON.parse(original));
      const match = restart(recording, MODERN, true);
      while (!match.isOver) match.step(recordedAnswers(recording, match.turn));
      const timeless = (text: string) => text.replace(/(?<=_response_time":)[\d.]+/g, "");
      expect(timeless(await textOf(await match.encodeReplay())) === timeless(original)).toBe(true);
    },
  );

  it.each([
    ["chaos-eject-early-4p", 2],
    ["strong-2p-medium", 0],
  ])("sends what was sent in %s, and reads the replies as recorded", async (name, seat) => {
    const lines = (await referenceText("wire", `${name}.player${seat}.txt.gz`)).split("\n");
    const marked = (mark: string) => lines.filter((line) => line[0] === mark).map((line) => line.slice(1));
    const read = game.protocol.createReader();
    const messages = marked(">").flatMap((line) => read(line) ?? []);
    const replies = marked("<");
    let sent = "";
    for (const { turn, prompt, recordedOrders } of game
      .openReplay(await referenceReplay(name))
      .exchanges(seat)) {
      sent += prompt.text();
      deepStrictEqual(prompt.message(), messages[turn]);
      if (turn > 0)
        expect(game.ordersIn([replies[turn]])).toEqual(expect.arrayContaining([...recordedOrders]));
    }
    expect(sent === `${marked(">").join("\n")}\n`).toBe(true);
  });

  it("generates all 42 maps, but for the last bit of a sine", async () => {
    const maps = (await referenceText("maps.jsonl.gz")).trim().split("\n");
    expect(maps).toHaveLength(42);
    for (const { seed, players, size_from_seed, width, height, planets, ships } of maps.map((line) =>
      JSON.parse(line),
    )) {
      const size = size_from_seed ? undefined : { width, height };
      const match = game.createMatch({
        names: Array(players).fill(""),
        seed,
        size,
        record: true,
      }) as Halite2Match;
      const near = (value: number) => expect.closeTo(value, 12);
      expect(match.recorder?.sites).toEqual(
        planets.map((site: { x: number; y: number }) => ({ ...site, x: near(site.x), y: near(site.y) })),
      );
      expect(match.prompt(0).message()).toMatchObject({ width, height, ships });
    }
  });

  it("computes the sines and cosines of both profiles", async () => {
    const { degrees, modern_exceptions, spawn } = JSON.parse(await referenceText("trig.json"));
    const at = (profile: typeof MODERN, angle: number) => {
      const { cos, sin } = profile.direction(angle);
      return [cos, sin];
    };
    for (let angle = 0; angle < 360; angle++) {
      expect(at(LADDER, angle)).toEqual(degrees[angle]);
      expect(at(MODERN, angle)).toEqual(modern_exceptions[angle] ?? degrees[angle]);
    }
    const exceptions: Record<number, number[]> = {};
    for (let angle = 0; angle < 65536; angle++) {
      const [modern, ladder] = [at(MODERN, angle), at(LADDER, angle)];
      if (modern[0] !== ladder[0] || modern[1] !== ladder[1]) exceptions[angle] = modern;
    }
    expect(exceptions).toEqual(modern_exceptions);
    for (const { i, j, cos, sin } of spawn) expect(exactDirection(exactAngle(j, i))).toEqual({ cos, sin });
  });
});
