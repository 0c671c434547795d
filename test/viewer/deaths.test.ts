import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { Colonies, squareOf } from "../../src/games/ants/drawing/colonies.js";
import { Fates } from "../../src/games/ants/drawing/fates.js";
import { Colony } from "../../src/games/ants/sdk/colony.js";
import { Fights } from "../../src/games/halite1/drawing/fights.js";
import { readReplayFile } from "../../src/replay/replay-file.js";
import { describeWithReference, referencePath } from "../support/reference.js";

async function open(name, file) {
  const { game, replay } = await readReplayFile(referencePath(name, "replays", file));
  const turns = Array.from({ length: replay.turnCount }, (_, frame) => frame + 1);
  return { replay, turns, film: JSON.parse(JSON.stringify(game.film(replay))) };
}

const sumOf = (text, pattern) =>
  [...text.matchAll(pattern)].reduce((sum, [, number]) => sum + Number(number), 0);

describeWithReference("the deaths in official replays", () => {
  it("each have a cause in Halite II, and shots add up to the ship's health", async () => {
    const causes = [];
    for (const name of ["chain-2p", "contest-4p", "timeout-4p", "wild-4p"]) {
      const { film } = await open("halite2", `chaos-${name}.hlt`);
      causes.push(...film.scenes.deaths.map(({ cause }) => cause));
    }
    const kinds = [
      /^was shot by player \d's ship \d+ for [\d.]+/,
      /^collided with player \d's ship \d+/,
      /^collided with its own side's ship \d+/,
      /^collided with planet \d+$/,
      /^was caught in the blast of planet \d+$/,
      /^was rammed by player \d's ship \d+/,
      /^lost a fight for a docking spot, against player/,
      /^left the map$/,
      /^was removed when its player was ejected$/,
    ];
    expect(kinds.filter((kind) => !causes.some((cause) => kind.test(cause)))).toEqual([]);
    expect(causes.filter((cause) => !kinds.some((kind) => kind.test(cause)))).toEqual([]);
    const shots = causes.filter((cause) => kinds[0].test(cause));
    const fallsShort = (cause) => sumOf(cause, /for ([\d.]+)/g) + 0.5 < sumOf(cause, /with (\d+) health/g);
    expect(shots.length).toBeGreaterThan(10);
    expect(shots.filter(fallsShort)).toEqual([]);
  });

  it.each(["chaos-threeway.hlt.gz", "chaos-eject.hlt.gz"])("add up in Halite I's %s", async (file) => {
    const { film, replay, turns } = await open("halite1", file);
    const index = JSON.parse(readFileSync(referencePath("halite1", "replays", "index.json"), "utf8"));
    const { ejections } = index.find((entry) => entry.file === file);
    const told = film.highlights.filter(({ text }) => text.startsWith("is ejected"));
    expect(told.map(({ seat, turn }) => [seat + 1, turn])).toEqual(
      ejections.map(({ player, turn }) => [player, turn]).sort(),
    );

    const fights = new Fights(replay.recording, film.scenes.ejections);
    const deaths = turns.flatMap((turn) => fights.deathsIn(turn));
    const fallen = deaths.filter(({ cause }) => !cause.includes("ejected"));
    expect(fallen.length).toBeGreaterThan(100);
    expect(
      fallen.filter(({ cause }) => sumOf(cause, /for (\d+)/g) < sumOf(cause, /strength (\d+)/g)),
    ).toEqual([]);
    expect(deaths.length > fallen.length).toBe(ejections.length > 0);
    // Followed back from its death and then on again, a piece comes to the same end.
    for (const { turn, subject, seat } of fallen.filter(({ turn }) => turn > 5)) {
      const earlier = fights.track(subject, turn - 1, turn - 2);
      expect(replay.recording.frames[turn - 2].owners[earlier]).toBe(seat + 1);
      if (fights.destinationOf(earlier, turn - 2) === subject)
        expect(fights.deathOf(earlier, turn - 2)?.turn).toBe(turn);
    }
  });

  it("each have a culprit in Ants, whose id is the one that its bot logs", async () => {
    const { film, replay, turns } = await open("ants", "chaos-7p-brawl.replay.gz");
    const colonies = new Colonies(film);
    const fates = new Fates(colonies, film.scenes);
    const causes = turns.flatMap((turn) => fates.deathsIn(turn)).map(({ cause }) => cause);
    const count = (pattern) => causes.filter((cause) => pattern.test(cause)).length;
    const events = [...replay.events()];
    expect(count(/^was razed by player \d's ant \d+/)).toBe(15);
    expect(count(/killed by player \d's ant \d+/)).toBe(
      events.filter(({ cause }) => cause === "battle").length,
    );
    expect(count(/^collided at/)).toBe(events.filter(({ cause }) => cause?.endsWith("collision")).length);
    expect(film.highlights.map(({ text }) => text)).toContain("is ejected: crash");

    const colony = new Colony(colonies.torus, undefined);
    const mine = colonies.ants.filter(({ seat }) => seat === 2);
    for (const frame of turns.map((turn) => turn - 1)) {
      const living = mine.filter(({ from, until }) => from <= frame && frame < until);
      living.sort((one, other) => squareOf(one, frame) - squareOf(other, frame));
      const squares = (ants) => ants.map((ant) => squareOf(ant, frame));
      colony.update(frame + 1, squares(living), squares(mine.filter(({ until }) => until === frame)));
      expect(colony.living.map(({ id }) => id)).toEqual(living.map(({ id }) => id));
      for (const [index, { moves, from }] of living.entries()) {
        colony.living[index].order = moves[frame - from] === "-" ? null : moves[frame - from];
      }
    }
  });
});
