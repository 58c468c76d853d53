/** What a plain table needs to keep its columns straight, without the screens. */
export { age } from "../words.ts";
export { cells, clip, pad } from "./cells.ts";
