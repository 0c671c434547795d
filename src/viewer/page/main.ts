import type { PainterFactory } from "../../drawing/painter.js";
import type { PageData } from "../page-data.js";
import { mountCharts, turnTimesOf } from "./charts.js";
import { mountCommands } from "./commands.js";
import { byId } from "./dom.js";
import { mountInspector } from "./inspector.js";
import { mountPointer } from "./pointer.js";
import { mountScoreboard } from "./scoreboard.js";
import { mountStage } from "./stage.js";
import { Theatre } from "./theatre.js";
import { mountToolbar } from "./toolbar.js";
import { mountTransport } from "./transport.js";

export async function start<Scenes>(createPainter: PainterFactory<Scenes>): Promise<void> {
  const data = await unpack<PageData<Scenes>>(byId("data").textContent);
  const theatre = new Theatre(data, createPainter(data.film));
  const series = [...data.film.series, ...turnTimesOf(data.notes)];
  mountToolbar(theatre);
  mountScoreboard(theatre, series);
  mountCharts(theatre, series);
  mountTransport(theatre);
  mountInspector(theatre);
  mountCommands(theatre);
  mountPointer(theatre);
  mountStage(theatre);
}

function unpack<Data>(base64: string): Promise<Data> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}
