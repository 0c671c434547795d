import type { PainterFactory } from "../../drawing/painter.js";
import type { PageData } from "../page-data.js";
import { mountAddress } from "./address.js";
import { mountCharts, turnTimesOf } from "./charts.js";
import { mountCommands } from "./commands.js";
import { byId } from "./dom.js";
import { mountEvents } from "./events.js";
import { mountFinder } from "./finder.js";
import { mountInspector } from "./inspector.js";
import { mountPointer } from "./pointer.js";
import { mountScoreboard } from "./scoreboard.js";
import { mountStage } from "./stage.js";
import { Theatre } from "./theatre.js";
import { mountToolbar } from "./toolbar.js";
import { mountTransport } from "./transport.js";
import { unpack } from "./unpack.js";

export async function start<Scenes>(createPainter: PainterFactory<Scenes>): Promise<void> {
  const data = await unpack<PageData<Scenes>>(byId("data").textContent);
  const theatre = new Theatre(data, createPainter(data.film));
  const series = [...data.film.series, ...turnTimesOf(data.notes)];
  mountToolbar(theatre);
  mountScoreboard(theatre, series);
  mountCharts(theatre, series);
  mountTransport(theatre);
  mountEvents(theatre);
  mountInspector(theatre);
  mountFinder(theatre);
  mountCommands(theatre);
  mountPointer(theatre);
  mountStage(theatre);
  mountAddress(theatre);
}
