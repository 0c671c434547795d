// A fourth game that shared code has never heard of. Everyone pays their bid; a sole highest bid takes the prize.
import { InputError } from "../../src/core/errors.js";
import type { Game } from "../../src/core/game.js";
import type { Answer, Match } from "../../src/core/match.js";
import { Random } from "../../src/core/random.js";
import { type AuctionMessage, protocol, TIME_LIMIT_MS } from "./sdk.js";

const TURNS = 6;

interface AuctionRecord {
  auction: 1;
  seed: number;
  names: readonly string[];
  bids: (number | null)[][];
  points: number[][];
}

class Auction implements Match<AuctionMessage> {
  turn = 0;
  timeLimitMs = TIME_LIMIT_MS;
  record: AuctionRecord;
  private players;
  private random;
  private prize;

  constructor(names: readonly string[], seed: number) {
    if (names.length < 2 || names.length > 5) throw new InputError("an auction takes 2 to 5 bots");
    this.record = { auction: 1, seed, names, bids: [], points: [] };
    this.players = names.map(() => ({ coins: 100, points: 0, ejected: null as string | null }));
    this.random = new Random(seed);
    this.prize = 1 + this.random.integer(1000);
  }

  get isOver() {
    return this.turn > TURNS || this.players.every((player) => player.ejected !== null);
  }

  isPlaying = (seat: number) => this.players[seat].ejected === null;
  unitCount = (seat: number) => this.players[seat].coins;
  farewell = () => null;
  encodeReplay = async () => Buffer.from(JSON.stringify(this.record));

  prompt(seat: number) {
    const message = {
      phase: this.turn ? "turn" : "setup",
      coins: this.unitCount(seat),
      prize: this.prize,
    } as const;
    return { message: () => message, text: () => `${Object.values(message).join(" ")}\n` };
  }

  step(answers: readonly (Answer | null)[]) {
    const bids = answers.map((answer, seat) => {
      const player = this.players[seat];
      if (answer === null) return null;
      player.ejected = answer.failure?.reason ?? (/^\d+$/.test(answer.lines[0]) ? null : "sent nonsense");
      return player.ejected === null ? Math.min(Number(answer.lines[0]), player.coins) : null;
    });
    const best = Math.max(...bids.map(Number));
    this.players.forEach((player, seat) => {
      player.coins -= Number(bids[seat]);
      if (bids[seat] === best && bids.indexOf(best) === bids.lastIndexOf(best)) player.points += this.prize;
    });
    this.record.bids.push(bids);
    this.record.points.push(this.players.map((player) => player.points));
    this.prize = 1 + this.random.integer(1000);
    this.turn++;
  }

  standings() {
    const scores = this.players.map((player) => (player.ejected === null ? player.points : -1));
    return this.players.map(({ ejected }, id) => {
      const rank = 1 + scores.filter((score) => score > scores[id]).length;
      return { id, name: this.record.names[id], rank, ejected };
    });
  }
}

function* playAgain({ names, seed, bids }: AuctionRecord) {
  const auction = new Auction(names, seed);
  for (const turnBids of bids) {
    yield auction;
    auction.step(turnBids.map((bid) => ({ lines: [String(bid)], milliseconds: 0, failure: null })));
  }
}

export const game: Game<AuctionMessage> = {
  name: "auction",
  title: "Auction",
  units: "coins",
  replayExtension: ".json",
  protocol,
  readsStderr: false,
  pausesBots: false,
  createMatch: ({ names, seed }) => new Auction(names, seed),
  ordersIn: (lines) => [...lines],
  recognises: (document) => (document as AuctionRecord | null)?.auction === 1,
  openReplay(document) {
    const record = document as AuctionRecord;
    return {
      players: record.names.map((name, id) => ({ id, name })),
      turnCount: record.bids.length - 1,
      verify() {
        const [auction] = [...playAgain(record)];
        const computed = auction.record.points.map(String);
        const turn = record.points.findIndex((points, index) => String(points) !== computed[index]);
        if (turn < 0) return null;
        return { turn, subject: "points", recorded: String(record.points[turn]), computed: computed[turn] };
      },
      *exchanges(seat) {
        for (const auction of playAgain(record)) {
          if (!auction.isPlaying(seat)) return;
          const { turn, timeLimitMs } = auction;
          const recordedOrders = [String(record.bids[turn][seat])];
          yield {
            turn,
            timeLimitMs,
            recordedOrders,
            prompt: auction.prompt(seat),
            unitCount: auction.unitCount(seat),
          };
        }
      },
    };
  },
};
