export * from "../shared/grid";
