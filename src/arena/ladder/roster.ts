import { InputError } from "../../core/errors.js";
import type { BotSource } from "../../loader/bot-source.js";
import { entryOf } from "../../loader/load-bot.js";
import { readPackSettings } from "../../loader/pack-format.js";
import { packBot } from "../../pack/pack-bot.js";
import type { Contender } from "../contender.js";
import type { BotRecord, Note } from "../results/format.js";
import type { Run } from "../run.js";
import { changeIn } from "../same-bot.js";

/** A ladder's bots by number, and which of them are retired. Changes are saved as they are made. */
export class Roster {
  readonly bots: Contender[] = [];
  readonly retired: Set<number> = new Set();
  private readonly run: Run;
  private readonly botArguments: string[] = [];

  constructor(run: Run) {
    this.run = run;
    for (const note of run.results.notes) this.apply(note);
  }

  /** The numbers of the entries that are this very bot, newest first. */
  entriesOf(named: Contender): number[] {
    const isSame = (number: number): boolean =>
      this.bots[number].fingerprint === named.fingerprint &&
      changeIn(this.run.results, number, this.bots[number], named) === null;
    return this.versionsOf(named.name).filter(isSame).reverse();
  }

  /** By its name in the table. */
  numberOf(name: string): number {
    const number = this.bots.findIndex((bot) => bot.name === name);
    if (number >= 0) return number;
    const names = this.bots.map((bot) => `"${bot.name}"`).join(", ") || "none";
    throw new InputError(`${this.run.results.path}: has no bot "${name}" (its bots: ${names})`);
  }

  /** What `add` would store for a bot that is new, or has changed since it last entered. */
  async recordOf({ name: argument, source, fingerprint }: Contender): Promise<BotRecord> {
    const { game } = this.run.conditions;
    const versions = this.versionsOf(argument).length;
    const name = versions === 0 ? argument : `${argument} (${versions + 1})`;
    const packed =
      source.kind === "command" ? null : { path: entryOf(game, source), code: await packBot(game, source) };
    const { command, searched } = source.kind === "command" && source.searched ? source : {};
    return { kind: "bot", name, argument, fingerprint, command, searched, packed };
  }

  add(record: BotRecord): number {
    const { name, argument } = record;
    if (name !== argument) this.run.notify(`"${argument}" has changed, so it enters as "${name}"`);
    this.save(record);
    return this.bots.length - 1;
  }

  setRetired(bot: number, retired: boolean): void {
    if (this.retired.has(bot) === retired) return;
    this.save({ kind: "retired", bot, retired });
    this.run.notify(
      `"${this.bots[bot].name}" ${retired ? "is retired, and keeps its games" : "plays again"}`,
    );
  }

  private versionsOf(argument: string): number[] {
    return [...this.bots.keys()].filter((number) => this.botArguments[number] === argument);
  }

  private save(note: Note): void {
    this.run.results.append(note);
    this.apply(note);
  }

  private apply(note: Note): void {
    if (note.kind === "bot") {
      this.bots.push(contenderOf(note));
      this.botArguments.push(note.argument);
    } else if (note.kind === "retired") {
      if (note.retired) this.retired.add(note.bot);
      else this.retired.delete(note.bot);
    }
  }
}

export function contenderOf(record: BotRecord): Contender {
  const { name, argument, fingerprint, command = argument, searched, packed } = record;
  const source: BotSource =
    packed === null
      ? { kind: "command", name, command, searched }
      : { kind: "module", name, ...packed, backend: readPackSettings(packed.code, name)?.backend };
  return { name, source, fingerprint };
}
