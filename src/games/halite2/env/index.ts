export type { Agent, Choices, Credit, Labels, Rows, Rule } from "../../../core/task.js";
export { fleetTask } from "../learn/fleet-task.js";
export { defineTask, type Halite2Task, type View } from "./controls.js";
export { defaultTask } from "./default-task.js";
export { Helm } from "./helm.js";
