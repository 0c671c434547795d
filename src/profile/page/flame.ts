import flamegraph, { type Cell, type FlameGraph } from "d3-flame-graph";
import { select } from "d3-selection";
import { byId } from "../../viewer/page/dom.js";
import { type Frame, KIT_PREFIX, placeOf, type Samples, timeByStack } from "../samples.js";

interface FlameNode extends Frame {
  value: number;
  readonly children: FlameNode[];
}

export const COLORS = {
  "your code": "#ffb454",
  "the kit": "#6cc4f5",
  "the kit's kernels": "#8bd99b",
  "garbage collection and runtime": "#a9b1c6",
  found: "#f58cf0",
} as const;

function colorOf({ data: { file }, highlight }: Cell<FlameNode>): string {
  if (highlight) return COLORS.found;
  if (file === null) return COLORS["garbage collection and runtime"];
  if (file.startsWith(`${KIT_PREFIX}assembly/`)) return COLORS["the kit's kernels"];
  return file.startsWith(KIT_PREFIX) && !file.startsWith(`${KIT_PREFIX}dist/bots/`)
    ? COLORS["the kit"]
    : COLORS["your code"];
}

export function matches(frame: Frame, term: string): boolean {
  return `${frame.name} ${placeOf(frame)}`.toLowerCase().includes(term.trim().toLowerCase());
}

/** Replaces the graph. Null if those turns have no samples. */
export function drawFlame(samples: Samples, chosen: readonly number[]): FlameGraph<FlameNode> | null {
  const root = treeOf(samples, chosen);
  const [holder, details] = [byId("flame"), byId("details")];
  holder.replaceChildren();
  details.textContent = root.value === 0 ? "There are no samples of these turns." : "";
  if (root.value === 0) return null;
  const chart = flamegraph<FlameNode>()
    .width(holder.clientWidth)
    .cellHeight(19)
    .minFrameSize(1)
    .inverted(true)
    .transitionDuration(0)
    .resetHeightOnZoom(true)
    .setColorMapper(colorOf)
    .setSearchMatch(({ data }, term): boolean => term.trim() !== "" && matches(data, term))
    .setLabelHandler(({ data }): string => {
      const share = ((100 * data.value) / root.value).toFixed(1);
      return `${data.name}: ${data.value.toFixed(2)} ms, ${share}%  ${placeOf(data)}`;
    })
    .setDetailsHandler((label: string | null): void => {
      details.textContent = label;
    });
  select(holder).datum(root).call(chart);
  return chart;
}

function treeOf(samples: Samples, chosen: readonly number[]): FlameNode {
  const { totalMs } = timeByStack(samples, chosen);
  const root: FlameNode = { name: "all", file: null, line: null, value: 0, children: [] };
  const nodes: FlameNode[] = [];
  for (const [index, { frame, caller }] of samples.stacks.entries()) {
    const node: FlameNode = { ...samples.frames[frame], value: totalMs[index], children: [] };
    nodes.push(node);
    if (node.value > 0) (nodes[caller] ?? root).children.push(node);
  }
  for (const { children } of [root, ...nodes]) children.sort((one, other) => other.value - one.value);
  root.value = root.children.reduce((sum: number, { value }: FlameNode): number => sum + value, 0);
  return root;
}
