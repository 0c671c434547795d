export type { BenchCase } from "../../bench/suite.js";
export { type CheckGameOptions, checkGame } from "./check-game.js";
export { type PlayedFixture, playFixture } from "./play-fixture.js";
export { playScene } from "./play-scene.js";
export { type QuickGameOptions, type QuickGameResult, quickGame } from "./quick-game.js";
export type { TestOptions } from "./tested-bot.js";
