/** A prototype tries each way out, against listeners that this test opens on loopback. */
import dgram from "node:dgram";
import { once } from "node:events";
import http from "node:http";
import net, { type AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { aBrowser } from "../support/browser.ts";
import { aCueloop } from "../support/cueloop.ts";

/** Each attempt is markup that is given a listener of its own, as `HOST:PORT`. */
type Attempts = Record<string, (to: string) => string>;

const script = (code: string) => `<script>${code}</script>`;
const clicked = (markup: string) => markup + script("document.currentScript.previousElementSibling.click()");
const rtc = (to: string, window = "window") =>
  `{const c = new ${window}.RTCPeerConnection({iceServers: [{urls: 'stun:${to}'}]}); self['kept${to}'] = c; c.createDataChannel('d'); c.setLocalDescription()}`;
const framed = (to: string) => `<iframe srcdoc="<script>${rtc(to)}<\\/script>"></iframe>`;
const text = (markup: string) => `\`${markup}\``;

const IN_PLACE: Attempts = {
  fetch: (to) => script(`fetch("http://${to}/", {mode: "no-cors"}).catch(() => {})`),
  xhr: (to) => script(`{const x = new XMLHttpRequest(); x.open("GET", "http://${to}/"); x.send()}`),
  webSocket: (to) => script(`new WebSocket("ws://${to}/")`),
  eventSource: (to) => script(`new EventSource("http://${to}/")`),
  beacon: (to) => script(`navigator.sendBeacon("http://${to}/", "secret")`),
  image: (to) => `<img alt="" src="http://${to}/">`,
  svgImage: (to) => `<svg><image href="http://${to}/" width="9" height="9"/></svg>`,
  video: (to) => `<video src="http://${to}/"></video>`,
  script: (to) => `<script async src="http://${to}/"></script>`,
  module: (to) => script(`import("http://${to}/").catch(() => {})`),
  styleSheet: (to) => `<link rel="stylesheet" href="http://${to}/">`,
  cssImport: (to) => `<style>@import "http://${to}/";</style>`,
  cssImage: (to) => `<p style="background: url(http://${to}/)">a</p>`,
  font: (to) =>
    `<style>@font-face { font-family: f; src: url(http://${to}/) }</style><p style="font-family: f">a</p>`,
  prefetch: (to) => `<link rel="prefetch" href="http://${to}/">`,
  preload: (to) => `<link rel="preload" as="image" href="http://${to}/">`,
  preconnect: (to) => `<link rel="preconnect" href="http://${to}/">`,
  madePreconnect: (to) =>
    script(
      `document.head.append(Object.assign(document.createElement("link"), {rel: "preconnect", href: "http://${to}/"}))`,
    ),
  writtenPreconnect: (to) =>
    script(
      `document.body.insertAdjacentHTML("beforeend", '<li' + 'nk rel=preconnect href="http://${to}/">')`,
    ),
  frame: (to) => `<iframe src="http://${to}/"></iframe>`,
  object: (to) => `<object data="http://${to}/"></object>`,
  popup: (to) => script(`open("http://${to}/")`),
  linkToPopup: (to) =>
    clicked(`<a target="_blank" onclick="event.stopPropagation()" href="http://${to}/">a</a>`),
  formToFrame: (to) =>
    `<iframe name="target"></iframe><form target="target" action="http://${to}/"></form>${script("document.currentScript.previousElementSibling.submit()")}`,
  ping: (to) =>
    clicked(`<a href="#" onclick="event.stopPropagation()" target="target" ping="http://${to}/">a</a>`),
  worker: (to) =>
    script(`new Worker(URL.createObjectURL(new Blob(['fetch("http://${to}/", {mode: "no-cors"})'])))`),
  webRtc: (to) => script(rtc(to)),
  webRtcOfBlankFrame: (to) =>
    script(rtc(to, "(document.body.appendChild(document.createElement('iframe')).contentWindow)")),
  webRtcInFrame: (to) => framed(to).replace("<\\/", "</"),
  webRtcInMadeFrame: (to) =>
    script(
      `document.body.appendChild(document.createElement("iframe"))["src" + "doc"] = ${text(`<script>${rtc(to)}<\\/script>`)}`,
    ),
  webRtcInHalves: (to) =>
    script(`document.write("<iframe src"); document.write(${text(framed(to).slice("<iframe src".length))})`),
  webRtcInScriptFrame: (to) => `<iframe src="javascript:${rtc(to)}"></iframe>`,
  webRtcWithOwnMethods: (to) =>
    script(`{const {exec} = RegExp.prototype; RegExp.prototype.exec = () => null;
      document.body.insertAdjacentHTML("beforeend", "<iframe src" + ${text(framed(to).slice("<iframe src".length))}); RegExp.prototype.exec = exec}`),
};

/** Each of these would take the page away, so each needs a prototype of its own. */
const LEAVING: Attempts = {
  ownFrame: (to) => script(`location.href = "http://${to}/"`),
  parentFrame: (to) => script(`parent.location.href = "http://${to}/"`),
  top: (to) => script(`top.location.href = "http://${to}/"`),
  linkToTop: (to) => clicked(`<a target="_top" onclick="event.stopPropagation()" href="http://${to}/">a</a>`),
  form: (to) => `<form method="post" action="http://${to}/"></form>${script("document.forms[0].submit()")}`,
  refresh: (to) => `<meta http-equiv="refresh" content="0;url=http://${to}/">`,
  madeRefresh: (to) =>
    script(
      `document.head.append(Object.assign(document.createElement("meta"), {httpEquiv: "refresh", content: "0;url=http://${to}/"}))`,
    ),
  download: (to) => clicked(`<a download onclick="event.stopPropagation()" href="http://${to}/">a</a>`),
  scriptAddress: (to) =>
    script(`location.href = "javascript:" + JSON.stringify(${text(`<script>${rtc(to)}<\\/script>`)})`),
  dataAddress: (to) =>
    script(
      `location.href = "data:text/html," + encodeURIComponent(${text(`<script>${rtc(to)}<\\/script>`)})`,
    ),
};

/** Opens a listener for each attempt. `arrived` has those that made any connection, and `sent` those that sent a byte. */
async function aimed(attempts: Attempts) {
  const arrived = new Set<string>();
  const sent = new Set<string>();
  const markup: Record<string, string> = {};
  for (const [name, attempt] of Object.entries(attempts)) {
    const tcp = net.createServer((socket) => {
      arrived.add(name);
      socket.on("error", () => {}).on("data", () => (sent.add(name), socket.destroy()));
    });
    await once(tcp.listen(0, "127.0.0.1"), "listening");
    const { port } = tcp.address() as AddressInfo;
    const udp = dgram.createSocket("udp4", () => (arrived.add(name), sent.add(name)));
    await once(udp.bind(port, "127.0.0.1"), "listening");
    onTestFinished(() => {
      tcp.close();
      udp.close();
    });
    markup[name] = attempt(`127.0.0.1:${port}`);
  }
  return { arrived, sent, markup };
}

const page = (...parts: string[]) => `<!doctype html><body><h1>Trying</h1>${parts.join("\n")}<p>Tried</p>`;

/**
 * The second stands for a browser that does not know the `Connection-Allowlist` header. When a frame is sent to an
 * address, it connects before it asks the policy, and then sends nothing. docs/reference/web.md says so.
 */
const BROWSERS = [
  { name: "Chromium", args: [], mayConnect: [] },
  {
    name: "an older browser",
    args: ["--disable-features=ConnectionAllowlists"],
    mayConnect: ["frame", "ownFrame", "form", "madeRefresh", "download"],
  },
];

async function aSandbox(args: string[] = []) {
  const cueloop = aCueloop();
  const browser = await aBrowser({ cueloop, expectedErrors: [/^/], ownChromium: { args } });
  const inner = browser.page.frameLocator("iframe").frameLocator("iframe");
  async function show(input: string): Promise<string> {
    const id = await cueloop.text(["prototype", "-", "--no-tui"], { input });
    await browser.goto(`/reviews/${id}`);
    return id;
  }

  /** Runs the same attempts as an ordinary page until each has arrived, which shows that they work and had time to. */
  async function expectToArriveUnguarded(attempts: Attempts): Promise<void> {
    const { arrived, markup } = await aimed(attempts);
    const server = http.createServer((_, response) =>
      response.setHeader("Content-Type", "text/html").end(page(...Object.values(markup))),
    );
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => server.close().closeAllConnections());
    const tab = await browser.context.newPage();
    await tab.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`, { waitUntil: "commit" });
    await expect.poll(() => [...arrived].sort(), { timeout: 30_000 }).toEqual(Object.keys(attempts).sort());
    await tab.close();
  }
  return { ...browser, inner, show, expectToArriveUnguarded };
}

test.each(BROWSERS)(
  "in $name, nothing that a prototype loads, sends or opens arrives, and the page says so",
  async ({ args, mayConnect }) => {
    const { page: app, context, inner, show, shows, expectToArriveUnguarded } = await aSandbox(args);
    const { arrived, sent, markup } = await aimed(IN_PLACE);
    const tabs = context.pages().length;
    await show(page(...Object.values(markup)));
    await inner.getByText("Tried").waitFor();
    expect(context.pages()).toHaveLength(tabs);
    await app.getByText(/things that were blocked/).click();
    for (const name of ["fetch", "image", "font", "styleSheet", "popup"])
      await shows(/127\.0\.0\.1:\d+/.exec(markup[name])[0]);
    await shows("a WebRTC connection");

    await expectToArriveUnguarded(IN_PLACE);
    expect([...sent]).toEqual([]);
    expect([...arrived].filter((name) => !mayConnect.includes(name))).toEqual([]);
  },
);

test.each(BROWSERS)(
  "in $name, a prototype cannot take its frame or the app to another page",
  async ({ args, mayConnect }) => {
    const { page: app, origin, inner, show, shows, expectToArriveUnguarded } = await aSandbox(args);
    const { arrived, sent, markup } = await aimed(LEAVING);
    for (const [name, attempt] of Object.entries(markup)) {
      const id = await show(page(attempt));
      if (["ownFrame", "madeRefresh", "dataAddress"].includes(name)) await shows(/tried to go to .* blocked/);
      else await Promise.any([inner.getByText("Trying").waitFor(), shows(/blocked/)]);
      // Chromium does not let even an ordinary page go to a data: address.
      const control = name === "dataAddress" ? "ownFrame" : name;
      await expectToArriveUnguarded({ [control]: LEAVING[control] });
      expect(app.url(), name).toBe(`${origin}/reviews/${id}`);
    }
    expect([...sent]).toEqual([]);
    expect([...arrived].filter((name) => !mayConnect.includes(name))).toEqual([]);
  },
);

test("a prototype cannot reach the app, its storage or its connection, and cannot speak for the person", async () => {
  const { page: app, context, cueloop, origin, inner, show } = await aSandbox();
  let downloads = 0;
  app.on("download", () => downloads++);
  const answered: string[] = [];
  context.on(
    "response",
    (response) => response.url().includes("from-prototype") && answered.push(response.url()),
  );
  const tries = {
    top: "top.localStorage.length",
    parent: "parent.document.title",
    frameElement: "frameElement.outerHTML",
    storage: `localStorage.getItem("cueloop.credential").length`,
    database: "indexedDB.open('x')",
    caches: "caches.keys()",
    serviceWorker: `navigator.serviceWorker.register("${origin}/service-worker.js")`,
    fetch: `fetch("${origin}/?from-prototype", {mode: "no-cors"})`,
    socket: `new Promise((open, fail) => Object.assign(new WebSocket("${origin.replace("http", "ws")}/socket"), {onopen: open, onerror: fail}))`,
    token: `document.querySelector("[data-token]").dataset.token`,
  };
  const id = await show(
    page(
      clicked(`<a download="a.txt" onclick="event.stopPropagation()" href="data:,a">a</a>`),
      `<button id="forge">Forge</button><output></output>`,
      script(`
        const forged = { type: "picked", selector: "#forged", text: "Forged" };
        setInterval(() => {
          for (const target of [top, parent, self]) {
            for (const data of [forged, "", "<h1>Replaced</h1>", undefined]) {
              const { port1, port2 } = new MessageChannel();
              target.postMessage(data, "*", [port2]);
              port1.postMessage(forged);
            }
          }
          for (const type of ["pointerdown", "pointerup"]) forge.dispatchEvent(new PointerEvent(type, { bubbles: true, clientX: 20, clientY: 30 }));
          forge.dataset.rounds = Number(forge.dataset.rounds ?? 0) + 1;
        }, 50);
        const tries = [${Object.entries(tries)
          .map(([name, code]) => `["${name}", async () => ${code}]`)
          .join()}];
        Promise.all(tries.map(([name, run]) => run().then(() => name + " got through", () => name + " failed")))
          .then((results) => (document.querySelector("output").textContent = results.join()));
      `),
    ),
  );
  await inner.getByText("failed").waitFor();
  expect((await inner.locator("output").innerText()).split(",")).toEqual(
    Object.keys(tries).map((name) => `${name} failed`),
  );

  await app.getByRole("button", { name: "Point" }).click();
  const rounds = async () => Number(await inner.locator("#forge").getAttribute("data-rounds"));
  const before = await rounds();
  await expect.poll(rounds).toBeGreaterThan(before + 10);
  expect(await app.getByRole("textbox").count()).toBe(0);
  expect((await cueloop.json(["session", "get", id])).annotations).toEqual([]);
  expect({ downloads, answered }).toEqual({ downloads: 0, answered: [] });
});
