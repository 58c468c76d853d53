/** A real Chromium on the built app, served by a daemon that is private to the test. */
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { findProgram, needsProgram, tempDir } from "@cueloop/testkit";
import type axe from "axe-core";
import { type Browser, type BrowserContextOptions, chromium } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { aCueloop, type Cueloop } from "./cueloop.ts";
import { pairingLink } from "./pairing-link.ts";

export { pairingLink };

const SIZES = {
  desktop: { viewport: { width: 1280, height: 800 } },
  phone: { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true },
} satisfies Record<string, BrowserContextOptions>;

/** Debian and most others call it by the first name. GitHub's runners have Chrome. */
const PROGRAMS = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
];

/** Chromium logs each attempt to reconnect while the daemon is away, which no page can prevent. */
const FAILED_CONNECTION = /^WebSocket connection to .* failed/;

interface Options {
  cueloop?: Cueloop;
  size?: keyof typeof SIZES;
  scheme?: "light" | "dark";
  /** The route to open. */
  path?: string;
  /** False opens the page with no pairing link. */
  paired?: boolean;
  /** The errors that the test provokes. Any other error on the console, or violation of the policy, fails it. */
  expectedErrors?: RegExp[];
  context?: BrowserContextOptions;
  /** Starts a Chromium for this test alone, with a profile on disk. The shared one's are private, and connect to nothing in advance. */
  ownChromium?: { args: string[] };
}

/** The tests of one file share a Chromium, and each has a profile of its own. */
let launched: Promise<Browser> | undefined;
afterAll(async () => {
  await (await launched)?.close();
  launched = undefined;
});

function launchOptions(moreArgs: string[] = []) {
  const executablePath = PROGRAMS.map(findProgram).find(Boolean);
  if (!executablePath) needsProgram("chromium");
  // No name resolves but those of loopback, so neither a test nor Chromium itself reaches the network.
  const args = [
    "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
  ];
  return { executablePath, args: [...args, "--no-proxy-server", ...moreArgs] };
}

export async function aBrowser(options: Options = {}) {
  const launchWith = launchOptions(options.ownChromium?.args);
  const launching = options.ownChromium ? undefined : (launched ??= chromium.launch(launchWith));
  const {
    cueloop = aCueloop(),
    size = "desktop",
    scheme = "light",
    paired = true,
    expectedErrors = [],
  } = options;
  const [browser, link] = await Promise.all([launching, pairingLink(cueloop)]);
  const { origin } = link;
  const settings: BrowserContextOptions = {
    ...SIZES[size],
    colorScheme: scheme,
    reducedMotion: "reduce",
    ...options.context,
  };
  const context = await (browser?.newContext(settings) ??
    chromium.launchPersistentContext(tempDir(), { ...launchWith, ...settings }));
  context.setDefaultTimeout(30_000);

  // Chromium reports a violation of the content security policy as an error on the console.
  const errors: string[] = [];
  context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  context.on("weberror", (error) => errors.push(error.error().stack ?? error.error().message));
  onTestFinished(async () => {
    await context.close();
    const expected = [FAILED_CONNECTION, ...expectedErrors];
    expect(errors.filter((text) => !expected.some((pattern) => pattern.test(text)))).toEqual([]);
  });

  const page = await context.newPage();
  await page.goto(`${origin}${options.path ?? "/"}${paired ? link.hash : ""}`);
  if (paired)
    await expect.poll(() => page.evaluate('localStorage.getItem("cueloop.credential")')).toBeTruthy();

  return {
    page,
    context,
    cueloop,
    origin,
    /** Every error on the console so far. */
    errors,
    goto: (route: string) => page.goto(origin + route),

    /** Waits until this text is visible. */
    shows: (text: string | RegExp) => page.getByText(text).filter({ visible: true }).first().waitFor(),

    /** Fails if axe finds anything serious or critical on the page as it is now. */
    async expectAccessible(): Promise<void> {
      await page.evaluate(
        fs.readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"),
      );
      const { violations } = await page.evaluate<axe.AxeResults>(
        'axe.run({ iframes: false, preload: false, resultTypes: ["violations"] })',
      );
      const found = violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`));
      expect(found).toEqual([]);
    },

    /** Saves a picture for a person to look at, if `SCREENSHOT_DIR` names a folder. */
    async screenshot(name: string): Promise<void> {
      const folder = process.env.SCREENSHOT_DIR;
      if (!folder) return;
      // Hiding the caret would need an inline style, which the page's policy forbids.
      await page.screenshot({ path: path.join(folder, `${name}-${size}-${scheme}.png`), caret: "initial" });
    },
  };
}
