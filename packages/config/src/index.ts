export { type HomePaths, homePaths } from "./paths.ts";
