import { callHerdr } from "./call.ts";
import type { HerdrPlace } from "./place.ts";

/** Asks herdr to show a notification. Returns false when it showed none, as it does until its toasts are turned on. */
export async function notifyInHerdr(
  { socketPath }: HerdrPlace,
  title: string,
  body: string,
): Promise<boolean> {
  return (await callHerdr(socketPath, "notification.show", { title, body })).shown;
}
