/** Reviews for the browser's tests: a small shop's change, and the steps that differ between a mouse and a finger. */
import { aRepo } from "@cueloop/testkit";
import { expect } from "vitest";
import { aBrowser } from "../support/browser.ts";
import { aCueloop } from "../support/cueloop.ts";

export const SIZES = ["desktop", "phone"] as const;
export type Size = (typeof SIZES)[number];
type BrowserOptions = NonNullable<Parameters<typeof aBrowser>[0]>;

const helpers = Array.from(
  { length: 12 },
  (_, index) => `export function rule${index}(item: Item): boolean {\n  return item.count > ${index};\n}\n`,
).join("\n");

export const cart = (
  total: string,
  rounding = "Math.round(amount)",
) => `import { type Item } from "./item.ts";

/** Adds up what the customer owes. */
export function total(items: Item[]): number {
${total}
}

${helpers}
export function toCents(amount: number): number {
  return ${rounding};
}
`;
export const NEW_TOTAL = `  const prices = items.map((item) => item.price * item.count);
  const shipping = prices.length > 3 ? 0 : SHIPPING_COST; // Shipping is free for an order of more than three items.
  return prices.reduce((sum, price) => sum + price, shipping);`;

export function aShop() {
  const repo = aRepo({
    "src/cart/cart.ts": cart("  return items.reduce((sum, item) => sum + item.price, 0);"),
    "src/old.py": "def old():\n    return 1\n",
    "README.md": "# Shop\n\nIt sells things.\n",
  });
  repo.write({
    "src/cart/cart.ts": cart(NEW_TOTAL, "Math.floor(amount * 100)"),
    "src/cart/shipping.ts": "export const SHIPPING_COST = 499;\n",
    "README.md": "# Shop\n\nIt sells good things.\n",
  });
  repo.sh("rm src/old.py");
  return repo;
}

export async function aReview(
  size: Size,
  { repo = aShop(), ...options }: BrowserOptions & { repo?: ReturnType<typeof aRepo> } = {},
) {
  const { cueloop = aCueloop() } = options;
  const id = await cueloop.text(["diff", "--no-tui"], { cwd: repo.dir });
  return { ...(await aReviewPage(size, id, { ...options, cueloop })), repo };
}

export async function aReviewPage(size: Size, id: string, options: BrowserOptions) {
  const scheme = process.env.SCREENSHOT_SCHEME === "dark" ? "dark" : "light";
  const browser = await aBrowser({ scheme, ...options, size, path: `/reviews/${id}` });
  const { page, cueloop } = browser;
  await page.getByRole("heading", { level: 1 }).waitFor();
  const button = (name: string | RegExp) => page.getByRole("button", { name, exact: true });
  const line = (text: string | RegExp) => page.locator(".line", { hasText: text }).first();
  const press = (name: string | RegExp) =>
    size === "phone" ? button(name).first().tap() : button(name).first().click();
  const thread = () => cueloop.json(["session", "get", id, "--view", "discussion"]);

  /** Selects lines in the way that shows their actions. */
  async function select(first: string | RegExp, last?: string) {
    const code = (text: string | RegExp) => line(text).locator(".code");
    const position = { x: 4, y: 8 };
    await (size === "phone" ? code(first).tap({ position }) : code(first).click({ position }));
    if (last)
      await (size === "phone"
        ? code(last).tap({ position })
        : code(last).click({ position, modifiers: ["Shift"] }));
  }

  return {
    ...browser,
    id,
    button,
    line,
    press,
    select,
    thread,
    box: page.locator(".composer textarea"),
    async comment(body: string, first: string | RegExp, last?: string) {
      await select(first, last);
      await press("Comment");
      await page.locator(".composer textarea").fill(body);
      await press("Add comment");
      await page.getByRole("article", { name: "Comment" }).getByText(body.replace(/`.*/, "")).waitFor();
    },
    async requestChanges() {
      await press(/^(Finish review|Follow up)/);
      await press("Request changes");
      await page.getByRole("dialog").waitFor({ state: "detached" });
    },
    /** Returns what an agent that waits for the verdict is given. */
    async feedback(exitCode: 0 | 3) {
      const { code, stdout } = await cueloop.run(["wait", id, "--timeout", "20s"]);
      expect(code).toBe(exitCode);
      return stdout;
    },
  };
}
