import type { BundledSource, ModuleSource } from "../../loader/bot-source.js";
import { openInOwnProcess, type SeatOptions } from "../../match/seats/create-seat.js";
import { type Inspection, MEMORY_LIMIT_MIB } from "./job.js";
import type { Table, TracedSeat } from "./play-job.js";

/** Gives each module a fresh process, where only the guilty one fails and an innocent game ends as it would have. */
export class SeparateTable implements Table {
  private readonly options: SeatOptions;

  constructor(patience: number) {
    this.options = { patience, memoryLimitMiB: MEMORY_LIMIT_MIB };
  }

  async open(game: string, source: BundledSource | ModuleSource, options: SeatOptions): Promise<TracedSeat> {
    const { name, seat } = await openInOwnProcess(game, source, { ...options, ...this.options });
    return { name, seat, footprint: () => (source.kind === "module" ? seat.footprint : null) };
  }

  async inspect(game: string, source: BundledSource | ModuleSource): Promise<Inspection> {
    const { seat, loaded } = await openInOwnProcess(game, source, this.options);
    seat.close();
    return "failure" in loaded ? loaded : { parameters: loaded.parameters };
  }
}
