/** Fails when a generated page under docs/reference differs from its table. `npm run docs` writes them again. */
import { expect, test } from "vitest";
import { commandsPage } from "./commands.ts";
import { keysPage } from "./keys.ts";
import { methodsPage } from "./methods.ts";
import { settingsPage } from "./settings.ts";

test.each([
  ["commands", commandsPage],
  ["keys", keysPage],
  ["settings", settingsPage],
  ["methods", methodsPage],
])("docs/reference/%s.md is current; if not, run: npm run docs", async (name, page) => {
  await expect(await page()).toMatchFileSnapshot(`../../docs/reference/${name}.md`);
});
