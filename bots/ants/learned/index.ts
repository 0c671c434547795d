import { defineBot } from "halyard/ants";
import { playTask } from "halyard/model";
import model from "./model.json" with { type: "json" };
import task from "./task.js";

export default defineBot(playTask({ name: "learned", task, model }));
