export { WholeFile, writeWhole } from "../referee/whole-file.js";
