import { describe, expect, it } from "vitest";
import { InputError } from "../../src/core/errors.js";
import { bundledBotNames } from "../../src/loader/bot-source.js";
import { gameNames, loadGame, registerGame } from "../../src/loader/games.js";
import { resolveBot } from "../../src/loader/resolve-bot.js";
import { playSources } from "../../src/match/play-seats.js";
import { runMatch } from "../../src/match/run-match.js";
import { openSeat } from "../../src/match/seats/create-seat.js";
import { decodeReplay } from "../../src/replay/replay-file.js";
import { createChunkReader } from "../../src/runtime/read-messages.js";
import { cliPath } from "../support/cli.js";
import { gamblerPath } from "../toy-game/command-line.js";

registerGame("auction", () => import("../toy-game/game.js"));
const SIZES = { halite1: { width: 20, height: 20 }, halite2: { width: 240, height: 160 } };

describe.each(gameNames())("the contract, in %s", async (name) => {
  const game = await loadGame(name);
  const bundled = bundledBotNames(name);
  const bots = bundled.length > 0 ? [bundled[0], bundled[bundled.length - 1]] : [gamblerPath, gamblerPath];
  const size = SIZES[name];
  const resolveAll = (list: string[]) => Promise.all(list.map((bot) => resolveBot(name, bot)));

  /** Plays the two bots, keeping all that seat 1 was sent and said. */
  async function playWatched(seed: number, backend = "wasm", lineUp = bots) {
    const sources = await resolveAll(lineUp);
    const options = { backend, timeLimits: false };
    const prepared = [await openSeat(game, sources[0], options), await openSeat(game, sources[1], options)];
    const match = game.createMatch({ names: ["one", "two"], seed, size, record: true });
    const seats = prepared.map(({ seat }) => seat);
    const seen = [];
    const ask = seats[1].ask.bind(seats[1]);
    seats[1].ask = async (prompt, limitMs) => {
      const sent = { turn: match.turn, text: prompt.text(), message: prompt.message() };
      const answer = await ask(prompt, limitMs);
      seen.push({ ...sent, orders: match.turn === 0 ? [] : game.ordersIn(answer.lines) });
      return answer;
    };
    return { match, seen, players: await runMatch(match, seats, { timeLimits: false }) };
  }
  const talkOf = ({ seen }) => seen.map(({ text, orders }) => ({ text, orders }));
  const reference = await playWatched(7);

  it("ranks every seat, with no ejection or error", () => {
    expect(reference.players.map(({ ejected, warnings }) => ({ ejected, warnings }))).toEqual([
      { ejected: null, warnings: [] },
      { ejected: null, warnings: [] },
    ]);
    expect(Math.min(...reference.players.map((player) => player.rank))).toBe(1);
    expect(reference.players[1].turnMs).toHaveLength(reference.seen.length - 1);
    expect(reference.players[1].peakUnits).toBeGreaterThan(0);
  });

  it.each(["ts", "verify"])("plays the same game from the same seed on backend %s", async (backend) => {
    expect(talkOf(await playWatched(7, backend))).toEqual(talkOf(reference));
  });

  it("starts another game from another seed", async () => {
    expect(talkOf(await playWatched(8))).not.toEqual(talkOf(reference));
  });

  it("hands a bot in process just what it would read from the wire, in any chunks and with CRLF", () => {
    const wire = reference.seen.map(({ text }) => text.replaceAll("\n", "\r\n")).join("");
    const read = createChunkReader(game.protocol);
    const messages = [];
    for (let start = 0; start < wire.length; start += 997)
      messages.push(...read(wire.slice(start, start + 997)));
    expect(messages).toEqual(reference.seen.map(({ message }) => message));
  });

  it.runIf(bundled.length > 0)("plays the same game through a pipe as in process", async () => {
    const piped = await playWatched(7, "wasm", [bots[0], `node '${cliPath}' bot ${name} ${bots[1]}`]);
    expect(talkOf(piped)).toEqual(talkOf(reference));
  });

  it("writes a replay that is recognised, verifies and gives back each turn's exchange", async () => {
    const opened = await decodeReplay(await reference.match.encodeReplay(), "replay");
    expect(opened.game.name).toBe(name);
    expect(opened.replay.verify()).toBeNull();
    expect(opened.replay.players).toEqual(reference.players.map(({ id, name }) => ({ id, name })));
    const exchanges = Array.from(opened.replay.exchanges(1), ({ turn, prompt, recordedOrders }) => ({
      text: prompt.text(),
      orders: turn === 0 ? [] : recordedOrders,
    }));
    expect(exchanges).toEqual(talkOf(reference));
  });

  it("ejects a bot that crashes, with the reason and its stderr, and ranks it last", async () => {
    const sources = await resolveAll([bots[0], "echo out of cheese >&2; exit 3"]);
    const { match, players } = await playSources(game, sources, { seed: 7, size, record: true });
    expect(players[1].ejected).toContain("exited with status 3");
    expect(players[1].stderrTail).toBe("out of cheese\n");
    expect(players.map((player) => player.rank)).toEqual([1, 2]);
    expect((await decodeReplay(await match.encodeReplay(), "replay")).replay.verify()).toBeNull();
  });

  it("refuses more seats than the game has", () => {
    const names = Array(11).fill("bot");
    expect(() => game.createMatch({ names, seed: 1, record: false })).toThrow(InputError);
  });

  it.each([null, 7, "text", [], {}])("does not take %j for a replay", (document) => {
    expect(game.recognises(document)).toBe(false);
  });
});
