export type { Agent, Choices, Credit, Labels, Rows, Rule } from "../../../core/task.js";
export { type AntsTask, defineTask, type View } from "./controls.js";
export { defaultTask } from "./default-task.js";
