export { maskSecrets } from "./mask-secrets.ts";
export type { Explanation } from "./reading/terminal-watch.ts";
