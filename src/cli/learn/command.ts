import type { Command } from "commander";
import { forceOption, gameArgument, jsonOption } from "../shared/options.js";
import { defineCollect } from "./collect.js";
import { defineExport, defineImport } from "./convert.js";
import { defineEvaluate } from "./evaluate.js";
import { taskOption } from "./flags.js";
import { defineLoop } from "./loop.js";
import { definePpo } from "./ppo.js";
import { defineTrain } from "./train.js";

export function define(command: Command): void {
  const step = (name: string, summary: string): Command =>
    command
      .command(name)
      .description(summary)
      .addArgument(gameArgument())
      .addOption(taskOption())
      .addOption(forceOption())
      .addOption(jsonOption());
  defineCollect(step("collect", "add games, played now or read from replays, to a dataset"));
  defineTrain(step("train", "fit a model to datasets"));
  defineEvaluate(step("evaluate", "play a model, beside baselines that have learned nothing"));
  defineLoop(step("loop", "collect, train and compare, round after round"));
  definePpo(step("ppo", "improve a model by reinforcement, against itself, its past versions and bots"));
  defineExport(step("export", "write a model as ONNX, or a dataset as .vec files"));
  defineImport(step("import", "make a model of an ONNX file, or add pairs of .vec files to a dataset"));
}
