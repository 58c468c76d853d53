/** The app around the inbox: its pages for bad input, opening it offline, installing it, and its notifications. */
import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { aBrowser, pairingLink } from "../support/browser.ts";
import { anInbox, LOOKS } from "./inbox.ts";
import { aPushService } from "./push-service.ts";
import { aReview } from "./reviews.ts";
import { anUpgradableCueloop } from "./upgrade.ts";

const workerIsReady = (page: Page) => page.evaluate("navigator.serviceWorker.ready.then(() => {})");

describe.for(LOOKS)("$size, $scheme", (look) => {
  test("says why a browser is not let in, pairs by a pasted link, and keeps what was typed", async () => {
    const inbox = await anInbox({ ...look, paired: false });
    const { page, cueloop, shows, button, prompt } = inbox;
    await inbox.namedAgent("cache");
    async function pairBy(link: string) {
      await page.getByRole("textbox", { name: "Pairing link" }).fill(link);
      await button("Pair").click();
    }
    await shows("This browser is not paired.");
    await inbox.look("unpaired");
    await pairBy("hello");
    await shows("That is not a pairing link.");
    const { code } = await (await cueloop.connect()).call("web.pair", { expiresInMs: 1 });
    await pairBy(`${inbox.origin}/#pair=${code}`);
    await shows("This link has expired");
    await inbox.look("link-expired");

    const link = await pairingLink(cueloop);
    await pairBy(link.href);
    await inbox.row("cache").click();
    await prompt.fill("Half a thought");
    const [device] = (await cueloop.json(["web", "devices", "--json"])).devices;
    await cueloop.text(["web", "revoke", device.id]);
    await shows("pairing was revoked");
    expect(await page.getByText("cache").count()).toBe(0);
    await inbox.look("revoked");
    await pairBy(link.href);
    await shows("This link has already been used.");
    await inbox.look("link-used");
    await pairBy((await pairingLink(cueloop)).href);
    expect(await prompt.inputValue()).toBe("Half a thought");

    await inbox.goto("/nothing/here");
    await shows("There is no such page.");
    await inbox.look("not-found");
    await inbox.goto("/agents/tmux-gone");
    await shows("This agent has gone");
    await inbox.look("agent-gone");
    await page.getByRole("link", { name: "Go to the inbox" }).click();
    await button("Notifications are off").click();
    await inbox.look("notifications");
  });

  test("opens with no daemon, shows the draft, and goes on when the daemon is back", async () => {
    const inbox = await anInbox({ ...look, expectedErrors: [/Failed to load resource/] });
    const { page, cueloop, prompt } = inbox;
    await inbox.namedAgent("cache");
    await inbox.row("cache").click();
    await prompt.fill("Typed on the train");
    await workerIsReady(page);
    await cueloop.killDaemon();
    const devTools = await inbox.context.newCDPSession(page);
    await devTools.send("Network.clearBrowserCache");

    await page.reload();
    await inbox.shows("The daemon cannot be reached.");
    const draft = page.getByRole("textbox", { name: "Draft 1" });
    expect(await draft.inputValue()).toBe("Typed on the train");
    await inbox.look("offline");
    await draft.fill("Typed on the train, and finished");
    await inbox.radar.list();
    expect(await prompt.inputValue()).toBe("Typed on the train, and finished");
  });
});

test("an upgrade is announced, and a reload takes it, also for the next time offline", async () => {
  const { cueloop, upgrade } = anUpgradableCueloop();
  const { page, shows, screenshot } = await aBrowser({
    cueloop,
    size: "phone",
    expectedErrors: [/Failed to load resource/],
  });
  await workerIsReady(page);
  const buildOf = () => page.locator('meta[name="cueloop-app"]').getAttribute("content");
  const before = await buildOf();
  upgrade();
  await cueloop.text(["daemon", "restart"]);
  await shows("cueloop was upgraded.");
  await screenshot("upgraded");

  await Promise.all([page.waitForEvent("load"), page.getByRole("button", { name: "Reload" }).click()]);
  const after = await buildOf();
  expect(after).not.toBe(before);
  await expect.poll(() => page.evaluate('caches.match("/").then((page) => page.text())')).toContain(after);
  await cueloop.killDaemon();
  await page.reload();
  await shows("The daemon cannot be reached.");
  expect(await buildOf()).toBe(after);
});

test("Chromium finds nothing that keeps the app from being installed", async () => {
  const { page, context } = await aBrowser({ size: "phone" });
  const devTools = await context.newCDPSession(page);
  expect(await devTools.send("Page.getAppManifest")).toMatchObject({
    errors: [],
    url: expect.stringMatching(/webmanifest$/),
  });
  const { installabilityErrors } = await devTools.send("Page.getInstallabilityErrors");
  // Each test has a private profile, in which nothing can be installed.
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
});

test("a push is shown, is withdrawn, and opens its page when it is tapped", async () => {
  const inbox = await anInbox({ size: "phone", context: { permissions: ["notifications"] } });
  const { page, context, origin, cueloop } = inbox;
  const devTools = await context.newCDPSession(page);
  const registered = new Promise<string>((resolve) =>
    devTools.on(
      "ServiceWorker.workerRegistrationUpdated",
      ({ registrations: [first] }) => first && resolve(first.registrationId),
    ),
  );
  await workerIsReady(page);
  await devTools.send("ServiceWorker.enable");
  const registrationId = await registered;
  const [worker] = context.serviceWorkers();
  // Chromium forgets a notification if the list is read while that one is being shown, so each push is waited for.
  await worker.evaluate(`{
    const { waitUntil } = ExtendableEvent.prototype;
    PushEvent.prototype.waitUntil = function (work) {
      waitUntil.call(this, work.then(() => (self.isHandled = true)));
    };
  }`);
  async function push(message: object) {
    await worker.evaluate("self.isHandled = false");
    await devTools.send("ServiceWorker.deliverPushMessage", {
      origin,
      registrationId,
      data: JSON.stringify(message),
    });
    await expect.poll(() => worker.evaluate("self.isHandled")).toBe(true);
  }
  const shown = () =>
    worker.evaluate(
      "registration.getNotifications().then((all) => all.map(({ title, body }) => `${title}: ${body}`).sort())",
    );

  await inbox.namedAgent("deploy");
  const [{ id }] = (await cueloop.json(["agents", "--json"])).agents;
  await push({ type: "notice", tag: "a", title: "deploy", body: "needs permission", page: "agent", id });
  await expect.poll(shown).toEqual(["deploy: needs permission"]);
  await push({ type: "notice", tag: "b", title: "plan", body: "to review", page: "review", id: "ses_1" });
  await expect.poll(shown).toEqual(["deploy: needs permission", "plan: to review"]);
  await push({ type: "withdraw", tag: "b", title: "Answered" });
  await expect.poll(shown).toEqual(["deploy: needs permission"]);

  // DevTools cannot tap a notification, and only a real tap may prolong its event or move the focus.
  await worker.evaluate(`registration.getNotifications().then(([notification]) => {
    const tap = new NotificationEvent("notificationclick", { notification });
    tap.waitUntil = (work) => work.catch(() => {});
    dispatchEvent(tap);
  })`);
  await page.waitForURL(`**/agents/${encodeURIComponent(id)}`);
  await inbox.shows("for shortcuts");
  await expect.poll(shown).toEqual([]);
});

test("turns notifications on, after which a blocked agent is pushed, and off again", async () => {
  const service = await aPushService();
  const inbox = await anInbox({ size: "phone", context: { permissions: ["notifications"] } });
  const { page, context, button, cueloop, radar } = inbox;
  radar.configure(service.setting);
  // Chromium has no push service here, so its subscriptions are those of the one on loopback.
  await context.addInitScript(`{
    const json = ${JSON.stringify(service.subscription)};
    PushManager.prototype.getSubscription = async () => sessionStorage.serverKey ? {
      endpoint: json.endpoint,
      options: { applicationServerKey: Uint8Array.fromBase64(sessionStorage.serverKey, { alphabet: "base64url" }).buffer },
      toJSON: () => json,
      unsubscribe: async () => delete sessionStorage.serverKey,
    } : null;
    PushManager.prototype.subscribe = function ({ applicationServerKey }) {
      sessionStorage.serverKey = applicationServerKey;
      return this.getSubscription();
    };
  }`);
  await page.reload();
  await button("Notifications are off").click();
  await inbox.look("notifications-off");
  await button("Turn on notifications").click();
  await button("Turn off notifications").waitFor();
  const agent = await inbox.namedAgent("deploy");
  agent.prompt("@shell make install");
  const signer = await page.evaluate("sessionStorage.serverKey");
  await expect.poll(() => service.received).toMatchObject([{ type: "notice", page: "agent", signer }]);

  await page.reload();
  await button("Notifications are on").click();
  await button("Turn off notifications").click();
  await button("Turn on notifications").waitFor();
  expect((await cueloop.json(["web", "devices", "--json"])).devices).toMatchObject([{ getsPush: false }]);
});

test("a comment that was typed while the daemon was away can be read after a reload", async () => {
  const review = await aReview("phone", { expectedErrors: [/Failed to load resource/] });
  await review.select("const prices");
  await review.press("Comment");
  await workerIsReady(review.page);
  await review.cueloop.killDaemon();
  await review.box.fill('Say "cents" here.');
  await review.page.reload();
  await review.shows("The daemon cannot be reached.");
  await review.shows(/^Say "cents" here\.$/);
  await review.screenshot("offline-comment");
});
