import { expect, test } from "vitest";
import { aBrowser } from "../support/browser.ts";

test("pairs by a link, which leaves the address, and keeps no cookie", async () => {
  const { page, context, cueloop, origin, expectAccessible } = await aBrowser();
  expect(page.url()).toBe(`${origin}/`);
  expect(await context.cookies()).toEqual([]);
  await page.reload();
  await expect
    .poll(async () => (await cueloop.json(["web", "devices", "--json"])).devices)
    .toMatchObject([{ name: expect.stringMatching(/^Chrome on /), address: origin, isConnected: true }]);
  await expectAccessible();
});
