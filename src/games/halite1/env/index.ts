export type { Agent, Choices, Credit, Labels, Rows, Rule } from "../../../core/task.js";
export type * from "../../../grid/index.js";
export { defineTask, type Halite1Task, type View } from "./controls.js";
export { defaultTask } from "./default-task.js";
