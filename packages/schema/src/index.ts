export * from "./artifact.ts";
export * from "./error.ts";
export * from "./printable.ts";
export * from "./profile.ts";
