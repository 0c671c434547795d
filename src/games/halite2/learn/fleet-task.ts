import type { Space } from "../../../core/learning.js";
import type { Choices, Labels, Rows } from "../../../core/task.js";
import { gainInLead, leadOf, type Progress } from "../../../runtime/task.js";
import { defineTask, type Halite2Task, type View } from "../env/controls.js";
import { MAX_HEALTH } from "../sdk/constants.js";
import { ChoiceReader } from "./choice-reader.js";
import { CLASSIC_SPACE, signatureOf } from "./spaces.js";
import { FleetSurvey } from "./survey.js";

const MAX_UNITS = 4096;
/** Twice the strongest rival's worth gives prospects of about 0.75. */
const DECISIVENESS = 3;

interface Memory extends Progress {
  survey: FleetSurvey;
  readonly reader: ChoiceReader;
}

/** One of the kit's sets of features and actions. A unit is a ship's id. */
export function fleetTask(space: Space = CLASSIC_SPACE): Halite2Task<Memory> {
  const signature = signatureOf(space);
  const { width } = signature.features;
  return defineTask<Memory>({
    ...signature,
    maxUnits: MAX_UNITS,
    setup: ({ turn }: View): Memory => ({
      lead: 0,
      survey: new FleetSurvey(turn, space, []),
      reader: new ChoiceReader(space),
    }),
    observe({ turn }: View, rows: Rows, memory: Memory): void {
      memory.survey = new FleetSurvey(turn, space);
      const { ships, features, masks } = memory.survey;
      for (let row = 0; row < ships.length; row++)
        rows.features.set(
          features.subarray(row * width, (row + 1) * width),
          rows.add(ships[row].id, masks[row]),
        );
    },
    act(_view: View, { actions }: Choices, _orders: Int32Array, { survey }: Memory): void {
      for (let row = 0; row < actions.length; row++) survey.order(row, actions[row]);
    },
    label: ({ turn }: View, { actions }: Labels, _orders: Int32Array, { reader, survey }: Memory): void =>
      reader.read(turn, survey, actions),
    reward(view: View, outcome: number | null, memory: Memory): number {
      return gainInLead(memory, outcome === null ? prospects(view) : outcome === 1 ? 1 : -1);
    },
  });
}

/** Docking earns nothing until it builds a ship: against a rush it is what loses the game. */
function prospects({ turn, me, playerCount }: View): number {
  const worths = new Array<number>(playerCount).fill(0);
  for (const { owner, health } of turn.ships) worths[owner] += (1 + health / MAX_HEALTH) / 2;
  return Math.tanh(DECISIVENESS * leadOf(worths, me));
}
