export type { Clock } from "./clock.ts";
export { type Completion, CompletionDetector, type DetectorEvent, type DetectorOptions } from "./detector.ts";
