import type { Answer } from "../../../core/match.js";
import { writeWhole } from "../../../io/whole-file.js";
import type { OfficialSeat } from "../../../match/official/official-seat.js";
import { judgeReply, readName, replyLine } from "../protocol/judge-reply.js";
import type { Order } from "../protocol/orders.js";
import type { MoveRecord } from "../replay/format.js";
import { writeOfficialJson } from "../replay/official-json.js";
import { moveRecord, planetRecord, shipRecord } from "../replay/records.js";
import type { Planet, Ship } from "../rules/bodies.js";
import type { Halite2Match } from "../rules/match.js";
import { errorText } from "./error-text.js";

interface Command {
  readonly ship: Ship;
  readonly move: MoveRecord;
}

/** In the official field names. */
interface PlayerLog {
  Error: { Message?: string; Turn?: number };
  Frames: (object | null)[];
  PlayerID?: number;
  PlayerName?: string;
}

/** The official `<player>-<epoch>.log`. Each such file holds the logs of all the players. */
export class GameLog {
  private readonly logs: PlayerLog[];

  constructor(
    private readonly match: Halite2Match,
    private readonly seats: readonly OfficialSeat[],
  ) {
    this.logs = seats.map((): PlayerLog => ({ Error: {}, Frames: [] }));
  }

  addTurn(turn: number, answers: readonly (Answer | null)[]): void {
    if (this.match.isAbandoned) return;
    for (const [seat, answer] of answers.entries()) if (answer !== null) this.addAnswer(seat, turn, answer);
  }

  /** Gives the files' names, by player. */
  save(forEveryone: boolean, startedAt: number): Record<string, string> {
    const names: Record<string, string> = {};
    let text: string | undefined;
    for (const [seat, { ejection }] of this.match.entrants.entries()) {
      if (!forEveryone && ejection === null) continue;
      text ??= `${writeOfficialJson(this.withLastWords(), 1)}\n`;
      names[seat] = `${seat}-${startedAt}.log`;
      writeWhole(names[seat], text);
    }
    return names;
  }

  private addAnswer(seat: number, turn: number, answer: Answer): void {
    const log = this.logs[seat];
    const Time = Math.trunc(answer.milliseconds);
    const error = errorText(this.match, seat, turn, answer);
    if (error !== null) {
      const response = answer.failure === null ? replyLine(answer.lines) : "";
      const inPlay = `ERRORED! Got Exception (if any): ${error}; Response received (if any): ${response}`;
      log.Error = { Message: turn === 0 ? error : inPlay, Turn: turn };
      log.Frames.push(answer.failure === null ? { Time } : null);
    } else if (turn === 0) {
      log.PlayerID = seat;
      log.PlayerName = readName(answer.lines);
      log.Frames.push({ Time, Turn: turn });
    } else log.Frames.push({ Time, Turn: turn, ...this.holdings(seat, answer) });
  }

  /** What the player has after the turn, and the orders that those ships were given. */
  private holdings(seat: number, answer: Answer): object {
    const { players, planets, constants } = this.match.world;
    const { orders } = judgeReply(answer.lines, constants.MAX_ACCELERATION);
    const ships = players[seat].table.items;
    const commands = orders
      .flatMap((order: Order): Command[] => {
        const ship = this.match.world.shipOf(seat, order.shipId);
        return ship === null ? [] : [{ ship, move: moveRecord(order, seat) }];
      })
      .sort((left: Command, right: Command): number => left.ship.order - right.ship.order)
      .map(({ move }: Command): MoveRecord => move);
    return {
      Ships: orNull(ships.map(shipRecord)),
      Planets: orNull(planets.filter((planet: Planet): boolean => planet.owner === seat).map(planetRecord)),
      Commands: orNull(commands),
    };
  }

  /** The rest of a stack trace is often the only sign of what went wrong. */
  private withLastWords(): PlayerLog[] {
    return this.logs.map((log: PlayerLog, seat: number): PlayerLog => {
      const { lastWords } = this.seats[seat];
      if (lastWords === "" || log.Frames.at(-1) === null) return log;
      return { ...log, Error: { ...log.Error, Message: `${log.Error.Message}\n${lastWords}` } };
    });
  }
}

function orNull<Item>(items: Item[]): Item[] | null {
  return items.length === 0 ? null : items;
}
