export * from "./artifact.ts";
export * from "./error.ts";
export * from "./pane.ts";
export * from "./printable.ts";
export * from "./profile.ts";
