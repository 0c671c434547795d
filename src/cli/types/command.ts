import type { Command } from "commander";
import { printable } from "../../core/text.js";
import { print, printJson } from "../../io/terminal.js";
import { declareKernels } from "../../loader/compile-kernel.js";
import { KERNEL_TYPES } from "../../outputs/kinds.js";
import { type ForceOption, Outputs } from "../../outputs/outputs.js";
import { forceOption, jsonOption } from "../shared/options.js";

interface TypesFlags extends ForceOption {
  readonly out: string;
  readonly json?: boolean;
}

export function define(command: Command): void {
  command
    .argument("<kernel...>", "the AssemblyScript files that you import with ?wasm")
    .option("--out <file>", "the file to write", "wasm.d.ts")
    .addOption(forceOption())
    .addOption(jsonOption())
    .action(async (kernels: string[], { out, force, json }: TypesFlags): Promise<void> => {
      const output = await new Outputs({ force, bots: [], inputs: kernels }).claim(out, KERNEL_TYPES);
      output.write(await declareKernels(kernels));
      if (json) printJson({ out, kernels });
      else print(printable(`Wrote ${out}.`));
    });
}
