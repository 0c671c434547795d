// An auction: one lot a turn, and every bid is paid. A sole highest bid takes the lot, and most points win.
// docs/own-game.md, in the halyard package, explains each part.
import { defineGame, type InitContext, type Outcome, type Picture, Refusal, type Shape } from "halyard/game";

const LOTS = 6;
const PURSE = 100;

interface State {
  readonly prizes: readonly number[];
  /** For each lot that is gone, who took it; null after a tie. */
  readonly buyers: readonly (number | null)[];
  readonly coins: readonly number[];
}

/** What a bot is told: only the lot on offer, and only its own purse. */
export interface View {
  readonly coins: number;
  readonly prize: number;
}

function init({ players, random }: InitContext): State {
  const prizes = Array.from({ length: LOTS }, () => 1 + random.integer(99));
  return { prizes, buyers: [], coins: Array(players).fill(PURSE) };
}

/** An order is a bid, and a player's last one counts. Returns a new state: the old one must not change. */
function step(state: State, orders: readonly (readonly number[])[]): State {
  const bids = orders.map((own, seat) => Math.min(own.at(-1) ?? 0, state.coins[seat]));
  const best = Math.max(...bids);
  const buyer = bids.indexOf(best) === bids.lastIndexOf(best) ? bids.indexOf(best) : null;
  const coins = state.coins.map((purse, seat) => purse - bids[seat]);
  return { ...state, buyers: [...state.buyers, buyer], coins };
}

function observe({ prizes, buyers, coins }: State, seat: number): View {
  return { coins: coins[seat], prize: prizes[buyers.length] };
}

function outcome({ prizes, buyers, coins }: State): Outcome {
  const pointsOf = (seat: number): number =>
    prizes.reduce((sum, prize, lot) => (buyers[lot] === seat ? sum + prize : sum), 0);
  return { scores: [...coins.keys()].map(pointsOf), isOver: buyers.length === LOTS };
}

/** The lots in a row, each in its buyer's colour, above a bar for each purse. */
function painter({ prizes, buyers, coins }: State): Picture {
  const lots = prizes.flatMap((prize, lot): Shape[] => {
    const at = { x: 10 + 20 * lot, y: 14 };
    const about = { title: `Lot ${lot + 1}`, facts: { Prize: prize }, seat: buyers[lot] };
    const color = typeof buyers[lot] === "number" ? "black" : "white";
    return [
      { kind: "circle", ...at, ...about, radius: 4 + prize / 20 },
      { kind: "text", ...at, text: buyers[lot] === null ? "tie" : String(prize), size: 3.5, color },
    ];
  });
  const purses = coins.flatMap((purse, seat): Shape[] => [
    { kind: "box", x: 17 + purse / 2, y: 32 + 7 * seat, width: purse, height: 4, seat },
    { kind: "text", x: 9, y: 32 + 7 * seat, text: `${purse} coins`, size: 2.4 },
  ]);
  return { width: 20 * LOTS, height: 32 + 7 * coins.length, shapes: [...lots, ...purses] };
}

export default defineGame({
  name: "auction",
  title: "Auction",
  players: { min: 2, max: 5 },
  turnTimeMs: 1000,
  rules: { init, step, observe, outcome },
  painter,
  protocol: {
    writeView: ({ coins, prize }: View): string[] => [`${coins} ${prize}`],
    readView([line]: readonly string[]): View {
      const [coins, prize] = line.split(" ").map(Number);
      return { coins, prize };
    },
    writeOrder: (bid: number): string => String(bid),
    readOrder(line: string): number {
      if (!/^\d{1,9}$/.test(line)) throw new Refusal("a bid is a whole number");
      return Number(line);
    },
  },
});
