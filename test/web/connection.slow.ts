/** The page's connection in a real browser: other pages that try it, and links that fail under it. */
import http from "node:http";
import net from "node:net";
import { SUBPROTOCOLS } from "@cueloop/protocol/internal";
import { expect, onTestFinished, test } from "vitest";
import { aRadar } from "../panes/radar.ts";
import { aBrowser, pairingLink } from "../support/browser.ts";
import { aCueloop } from "../support/cueloop.ts";
import { listening } from "./wire.ts";

/** A tunnel from another port, as `ssh -L` makes. It can lose the daemon's replies, and then the link. */
async function aTunnel(to: string) {
  const sockets = new Set<net.Socket>();
  const state = { losesReplies: false, isDown: false };
  const server = net.createServer((near) => {
    if (state.isDown) return void near.destroy();
    const far = net.connect(Number(new URL(to).port), "127.0.0.1");
    for (const socket of [near, far]) sockets.add(socket.on("error", () => {}));
    near.pipe(far);
    far.on("data", (data) => state.losesReplies || near.write(data)).on("close", () => near.end());
  });
  const cut = () => sockets.forEach((socket) => socket.destroy());
  onTestFinished(cut);
  return { address: `localhost:${await listening(server)}`, state, cut };
}

async function anAgentPage() {
  const radar = aRadar();
  const claude = await radar.agent({ signal: true });
  const [{ id }] = (await radar.cueloop.json(["agents", "--json"])).agents;
  const path = `/agents/${id}`;
  const browser = await aBrowser({ cueloop: radar.cueloop, path, context: { serviceWorkers: "block" } });
  const prompt = browser.page.getByRole("textbox", { name: "Prompt" });
  return { ...browser, claude, path, prompt };
}

test("a page of another origin gets no socket, no file and no frame, even with the credential", async () => {
  const { page, origin } = await aBrowser({
    expectedErrors: [
      /frame-ancestors/,
      /CORS policy/,
      /Opener-Policy header has been ignored/,
      /Failed to load resource/,
    ],
  });
  const credential = await page.evaluate('localStorage.getItem("cueloop.credential")');
  const connect = `new Promise((resolve) => {
    const socket = new WebSocket("${origin.replace("http", "ws")}/socket", ["${SUBPROTOCOLS.wire}", "${SUBPROTOCOLS.credential}${String(credential)}"]);
    socket.onmessage = () => resolve("welcome");
    socket.onclose = () => resolve("refused");
  })`;
  expect(await page.evaluate(connect)).toBe("welcome");

  // This stands for a dev server on the same machine.
  const other = http.createServer(({ url }, response) => {
    if (url === "/sandboxed") response.setHeader("Content-Security-Policy", "sandbox allow-scripts");
    response.setHeader("Content-Type", "text/html").end("<title>Other</title>");
  });
  const port = await listening(other);
  await page.goto(`http://127.0.0.1:${port}/sandboxed`);
  expect(await page.evaluate("origin")).toBe("null");
  expect(await page.evaluate(connect)).toBe("refused");

  await page.goto(`http://127.0.0.1:${port}/`);
  expect(await page.evaluate(connect)).toBe("refused");
  expect(await page.evaluate("[localStorage.length, document.cookie]")).toEqual([0, ""]);
  expect(await page.evaluate(`fetch("${origin}").then(() => "read", () => "refused")`)).toBe("refused");
  await page.evaluate(`new Promise((onload) =>
    document.body.append(Object.assign(document.createElement("iframe"), { src: "${origin}", onload })))`);
  expect(page.frames().map((frame) => frame.url())).toEqual([page.url(), "chrome-error://chromewebdata/"]);

  // The test's Chromium resolves this name to loopback, as a site that rebinds its own name would have it do.
  await page.goto(origin.replace("127.0.0.1", "rebound.test"));
  expect(await page.textContent("body")).toContain("does not answer at this address");
});

test("an unpaired page is sent nothing, and a link that is opened in it pairs its other tabs too", async () => {
  const cueloop = aCueloop();
  await cueloop.text(["plan", "-", "--no-tui"], { input: "# Cache the prices" });
  const { page, context, origin, shows } = await aBrowser({ cueloop, paired: false });
  const tab = await context.newPage();
  const frames = [];
  tab.on("websocket", (socket) => socket.on("framereceived", (frame) => frames.push(frame)));
  await tab.goto(origin);
  await tab.getByText("This browser is not paired.").waitFor();
  expect(frames).toEqual([]);

  await page.goto((await pairingLink(cueloop)).href);
  await shows("Cache the prices");
  expect(page.url()).toBe(`${origin}/`);
  await tab.getByText("Cache the prices").first().waitFor();
  expect((await cueloop.json(["web", "devices", "--json"])).devices).toHaveLength(1);
});

test("through a tunnel, a prompt whose reply is lost is typed once, and what was missed is shown", async () => {
  const { page, cueloop, origin, claude, path, prompt, shows } = await anAgentPage();
  const tunnel = await aTunnel(origin);
  const link = await pairingLink(cueloop, ["--address", tunnel.address]);
  await page.goto(link.origin + path + link.hash);
  await prompt.fill("Run the tests");

  tunnel.state.losesReplies = true;
  await prompt.press("Control+Enter");
  await expect.poll(() => claude.recorded("prompt")).toEqual(["Run the tests"]);
  Object.assign(tunnel.state, { losesReplies: false, isDown: true });
  tunnel.cut();
  await shows("The connection was lost.");
  expect(await prompt.inputValue()).toBe("Run the tests");
  await cueloop.text(["plan", "-", "--no-tui"], { input: "# Cache the prices" });

  tunnel.state.isDown = false;
  await expect.poll(() => prompt.inputValue()).toBe("");
  await shows("Cache the prices");
  expect(claude.recorded("prompt")).toEqual(["Run the tests"]);
});

test("a connection that died while the phone slept is replaced when the phone is back", async () => {
  const { page, cueloop, origin, shows } = await aBrowser({ size: "phone" });
  const tunnel = await aTunnel(origin);
  await page.goto((await pairingLink(cueloop, ["--address", tunnel.address])).href);
  await cueloop.text(["plan", "-", "--no-tui"], { input: "# Before the sleep" });
  await shows("Before the sleep");
  tunnel.state.losesReplies = true;
  await cueloop.text(["plan", "-", "--no-tui"], { input: "# During the sleep" });
  await page.evaluate('document.dispatchEvent(new Event("visibilitychange"))');
  await shows("The connection was lost.");
  expect(await page.getByText("During the sleep").count()).toBe(0);
  tunnel.state.losesReplies = false;
  await shows("During the sleep");
});

test("says that the daemon or the web has stopped, and goes on afterwards with what was typed", async () => {
  const { cueloop, claude, prompt, shows } = await anAgentPage();
  await prompt.fill("Half a thought");
  await cueloop.text(["web", "stop"]);
  await shows("cueloop no longer serves this address.");
  await cueloop.text(["daemon", "stop"]);
  await cueloop.text(["web"]);
  await shows("The daemon was restarted.");
  await cueloop.text(["daemon", "stop"]);
  await shows("The daemon has stopped.");
  await cueloop.text(["agents"]);
  await shows("The daemon was restarted.");
  await shows("for shortcuts");
  await prompt.press("Control+Enter");
  await expect.poll(() => claude.recorded("prompt")).toEqual(["Half a thought"]);
});

test("a frame that is refused as oversized is not sent again, and its text is kept", async () => {
  const { page, prompt, shows } = await anAgentPage();
  const text = "word ".repeat(2000);
  let refusals = 0;
  // This stands for a proxy with a low limit. The daemon's own is far more than a text box can hold with ease.
  await page.routeWebSocket("**/socket", (near) => {
    const far = near.connectToServer();
    near.onMessage((message) => {
      if (message.length < text.length) return far.send(message);
      refusals++;
      void near.close({ code: 1009 });
    });
  });
  await page.reload();
  await prompt.fill(text);
  await prompt.press("Control+Enter");
  await shows("That was too large to send.");
  await expect.poll(() => page.getByRole("button", { name: "Send" }).isEnabled()).toBe(true);
  expect({ refusals, kept: await prompt.inputValue() }).toEqual({ refusals: 1, kept: text });
});
