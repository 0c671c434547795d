// The process of a module that is being profiled.
import type { Bot, Player } from "../core/bot.js";
import type { Message } from "../core/protocol.js";
import type { Tools } from "../core/tools.js";
import { hostModule } from "../match/seats/module-host.js";
import { type Phase, SpanRecorder, type TimedSpan } from "./span-recorder.js";

export interface MeasuredTurn {
  readonly startMs: number;
  readonly durationMs: number;
  readonly spans: readonly TimedSpan[];
  /** Over all the turns so far. */
  readonly phases: readonly Phase[];
}

const recorder: SpanRecorder = new SpanRecorder();
let isSetup = true;

/** The bot's turns get a span of their own, which tells its spans from the runtime's whatever their names. */
function attach(bot: Bot): Bot {
  const createPlayer = (name: string, tools: Tools<string>): Player<Message, unknown> =>
    bot.sdk.createPlayer(name, { ...tools, span: recorder.botSpan });
  return { ...bot, sdk: { ...bot.sdk, createPlayer } };
}

function measure(turn: () => void): MeasuredTurn {
  const earlierSpans = recorder.spans.length;
  const startMs = performance.now();
  if (isSetup) turn();
  else recorder.recordTurn(turn);
  const durationMs = performance.now() - startMs;
  isSetup = false;
  return { startMs, durationMs, spans: recorder.spans.slice(earlierSpans), phases: recorder.phases };
}

hostModule({ attach, measure, span: recorder.runtimeSpan });
