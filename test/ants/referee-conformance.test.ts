import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { game } from "../../src/games/ants/game.js";
import { progressText, resultsText } from "../../src/games/ants/official/progress.js";
import { messageText } from "../../src/games/ants/protocol/writer.js";
import { openReplay } from "../../src/games/ants/replay/open-replay.js";
import { Playback } from "../../src/games/ants/replay/playback.js";
import { replayText } from "../../src/games/ants/replay/write-replay.js";
import { createChunkReader } from "../../src/runtime/read-messages.js";
import { halyard } from "../support/cli.js";
import { describeWithReference, referencePath } from "../support/reference.js";

const path = (...parts: string[]) => referencePath("ants", ...parts);
const unzipped = (...parts: string[]) => String(gunzipSync(readFileSync(path(...parts))));
const documentOf = (name: string) => JSON.parse(unzipped("replays", `${name}.replay.gz`));
const playbackOf = (name: string) => new Playback(openReplay(documentOf(name)).recording);
const WIRED = ["chaos-4p-bad-orders", "chaos-7p-brawl", "cutoff-3p-strict-lone", "xathis-2p-large"];

describeWithReference("Ants against the official engine's records", () => {
  it("verifies all 15 replays", () => {
    const files = readdirSync(path("replays")).map((file) => path("replays", file));
    const { status, stdout } = halyard(["verify", ...files, "--json"]);
    expect(JSON.parse(stdout).replays.map(({ ok }) => ok)).toEqual(Array(15).fill(true));
    expect(status).toBe(0);
  });

  it("ends the cutoff games where the contest's settings say, with nothing inferred", () => {
    const files = readdirSync(path("replays")).filter((file) => file.startsWith("cutoff-"));
    expect(files.length).toBeGreaterThan(2);
    for (const name of files.map((file) => file.replace(".replay.gz", ""))) {
      const playback = playbackOf(name);
      const { game_length, replaydata } = documentOf(name);
      expect([[...playback.turns()].length - 1, playback.match.referee.ending]).toEqual([
        game_length,
        replaydata.cutoff,
      ]);
    }
  });

  it.each(WIRED)("sends every bot of %s the very same bytes", (name) => {
    const playback = playbackOf(name);
    const { match } = playback;
    const sent = match.referee.board.players.map(() => "");
    for (const _ of playback.turns()) {
      for (const seat of sent.keys()) if (match.isPlaying(seat)) sent[seat] += match.prompt(seat).text();
    }
    for (const seat of sent.keys()) {
      const official = unzipped("wire", `${name}.bot${seat}.input.gz`);
      expect(sent[seat] + (match.farewell(seat)?.text() ?? "")).toBe(official);
      const shown = Array.from(openReplay(documentOf(name)).exchanges(seat), ({ prompt }) => prompt.text());
      expect(shown.join("")).toBe(sent[seat]);
      expect(Array.from(createChunkReader(game.protocol)(official), messageText).join("")).toBe(official);
    }
  });

  it.each(["chaos-4p-bad-orders", "cutoff-3p-strict-lone"])("judges the raw orders of %s alike", (name) => {
    const playback = playbackOf(name);
    const { referee } = playback.match;
    const wire = (seat: number, kind: string) => unzipped("wire", `${name}.bot${seat}.${kind}.gz`);
    const replies = referee.board.players.map(({ id }) => wire(id, "raw").split(/^\s*go\s*$/im));
    const logs = replies.map(() => "");
    referee.onTurn = () => {
      for (const [seat, { accepted, ignored, invalid }] of referee.reviews) {
        logs[seat] += `${[`# turn ${referee.board.turn}`, ...accepted, ...ignored, ...invalid].join("\n")}\n`;
      }
    };
    for (const answers of playback.turns()) {
      for (const [seat, answer] of answers.entries()) {
        answers[seat] = { ...answer, lines: replies[seat][referee.nextTurn]?.split("\n") ?? [] };
      }
    }
    expect(logs).toEqual(replies.map((_, seat) => wire(seat, "output")));
  });

  it.each(["tutorial-2p-hunter-lefty", "chaos-7p-brawl", "cutoff-2p-not-razing"])(
    "prints the same figures and writes the same replay for %s",
    (name) => {
      const playback = playbackOf(name);
      const { referee } = playback.match;
      let printed = "";
      referee.onTurn = () => {
        printed += progressText(referee);
      };
      Array.from(playback.turns());
      const official = readFileSync(path("cli", `${name}.verbose.txt`), "utf8");
      expect(printed + resultsText(referee)).toBe(official.replace(/^(running|turn +\d+ bot) .*\n/gm, ""));

      const [ours, theirs] = [JSON.parse(replayText(referee)), documentOf(name)];
      for (const { replaydata } of [ours, theirs])
        for (const key of ["hills", "ants"]) replaydata[key].sort();
      expect(ours).toEqual(theirs);
    },
  );

  it.each([
    ["a death", (data) => data.ants.find((ant) => ant[3] < 150)[3]++, /^ant born/],
    ["an owner", (data) => data.ants.at(-1)[4]--, /ant born/],
    ["a missing ant", (data) => data.ants.pop(), /^ant born/],
    ["an extra ant", (data) => data.ants.push(data.ants.at(-1)), /ant born/],
    ["a gatherer", (data) => data.food.find((food) => food[4] === 0)[4]++, /^food placed/],
    ["a raze", (data) => data.hills.find((hill) => hill[3] < 200)[3]++, /^hill at/],
    ["a score", (data) => data.scores[2][50]++, /^player 2 score$/],
    ["a hive", (data) => data.hive_history[3][7]++, /^player 3 hive$/],
    ["the bonus", (data) => data.bonus[0]++, /^bonus$/],
    ["the ranking turn", (data) => data.ranking_turn--, /^ranking_turn$/],
    ["the battle range", (data) => data.attackradius2--, /^ant born/],
    ["the final score", (_, document) => document.score[0]++, /^score$/],
    ["a rank", (_, document) => document.rank[0]++, /^rank$/],
    ["the length", (_, document) => document.game_length--, /./],
    ["a status", (_, document) => document.status.splice(1, 1, "survived"), /^status$/],
  ])("fails a replay in which %s was altered", (_, alter, subject) => {
    const document = documentOf("chaos-7p-brawl");
    alter(document.replaydata, document);
    const difference = game.openReplay(document).verify();
    expect([difference?.subject, difference?.likelyCause]).toEqual([
      expect.stringMatching(subject),
      undefined,
    ]);
  });

  it("names the older scoring for a replay from before the final rules", () => {
    const { status, stdout } = halyard(["verify", referencePath("field", "ants-older-scoring.replay")]);
    expect([status, stdout]).toEqual([1, expect.stringContaining("older scoring")]);
  });

  it("starts a game on each of the 17 official maps, with equal food in sight", () => {
    const files = readdirSync(path("maps"), { recursive: true }).filter((file) => file.endsWith(".map"));
    expect(files).toHaveLength(17);
    for (const file of files) {
      const text = readFileSync(path("maps", file), "utf8");
      const names = Array(Number(/players (\d+)/.exec(text)[1])).fill("bot");
      const match = game.createMatch({ names, seed: 1, map: { path: file, text }, record: false });
      match.step([]);
      const inSight = names.map((_, seat) => match.prompt(seat).message().food.length);
      expect(inSight, file).toEqual(names.map(() => inSight[0]));
      expect(inSight[0], file).toBeGreaterThanOrEqual(3);
    }
  });
});
