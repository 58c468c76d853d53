/** A paired browser on the inbox of a daemon that watches a private tmux server. */
import type { Locator } from "playwright-core";
import { aSharedTree } from "../changes/shared-tree.ts";
import { aBrowser } from "../support/browser.ts";

export const LOOKS = [
  { size: "desktop", scheme: "light" },
  { size: "phone", scheme: "dark" },
  // The other two are only for a person who is going to look at the pictures.
  ...(process.env.SCREENSHOT_DIR
    ? ([
        { size: "desktop", scheme: "dark" },
        { size: "phone", scheme: "light" },
      ] as const)
    : []),
] as const;

export async function anInbox(options: Parameters<typeof aBrowser>[0] = {}) {
  const tree = aSharedTree({ "src/cache.ts": "export const ttl = 60;\n" });
  await tree.radar.list();
  const browser = await aBrowser({ ...options, cueloop: tree.cueloop });
  const { page } = browser;
  const row = (text: string | RegExp) =>
    page.getByRole("navigation").getByRole("link").filter({ hasText: text });

  return {
    ...tree,
    ...browser,
    row,
    button: (name: string | RegExp) => page.getByRole("button", { name, exact: true }),
    prompt: page.getByRole("textbox", { name: "Prompt" }),

    async namedAgent(name: string) {
      const agent = await tree.agent();
      tree.radar.tmux.run("rename-window", "-t", agent.id, name);
      return agent;
    },

    /** Checks the page with axe, and that nothing is wider than the window. */
    async look(name: string): Promise<void> {
      await browser.screenshot(name);
      await browser.expectAccessible();
      const overflow = await page.evaluate(
        "document.documentElement.scrollWidth - document.documentElement.clientWidth",
      );
      if (overflow !== 0) throw new Error(`${name} is ${String(overflow)} px wider than the window.`);
    },
  };
}

/** The second press lasts longer than a double tap does. */
export async function tapTwice(button: Locator): Promise<void> {
  await button.click();
  await button.click({ delay: 550 });
}
