import { isatty } from "node:tty";
import { PAIRING_FRAGMENT } from "@cueloop/protocol/internal";
import { command, usageError, wholeNumber } from "../../command.ts";
import { withDaemon } from "../../connect.ts";
import { print, printJson, say } from "../../io/output.ts";
import { browserProgram, openInBrowser } from "./open-browser.ts";
import { showQrCode } from "./qr-code.ts";

const MAX_PORT = 65_535;

export const start = command({
  summary: "Open the inbox and the reviews in a browser, or on a phone",
  details:
    "The daemon serves them on loopback until cueloop web stop. This prints a link that pairs one browser.\n" +
    "The link works once, within five minutes. In a terminal it is also shown as a QR code.",
  flags: {
    port: { value: "N", help: "listen on this port from now on; 0 takes any free one" },
    address: {
      value: "URL",
      repeats: true,
      help: "also answer at this address, which a proxy or a tunnel leads to the port",
    },
    "no-open": { help: "do not open a browser on this machine" },
    json: { help: "print url, urls (one for each address), port and expiresAt" },
  },
  examples: [
    "cueloop web",
    "cueloop web --address https://laptop.example.ts.net   # behind tailscale serve",
    "cueloop web --address localhost:9000                  # behind ssh -L 9000:127.0.0.1:7483",
  ],
  async run({ flags }) {
    const wantedPort = flags.port === undefined ? undefined : wholeNumber("--port", flags.port);
    if (wantedPort !== undefined && wantedPort > MAX_PORT)
      throw usageError(`--port cannot be ${wantedPort}.`, `Give a number up to ${MAX_PORT}.`);
    const program = flags["no-open"] || flags.address ? undefined : browserProgram(process.env);

    await withDaemon(async (client) => {
      const { port, addresses } = await client.call("web.start", {
        port: wantedPort,
        addresses: flags.address,
      });
      const { code, expiresAt } = await client.call("web.pair", {});
      const urls = addresses.map((address) => linkTo(address, code));
      const [url = "", ...others] = urls;
      if (flags.json) printJson({ url, urls, port, expiresAt });
      else {
        // A phone cannot reach this machine's loopback, so the code is of an address that it can reach, if there is one.
        const scanned = urls.find((link) => link.startsWith("https:")) ?? url;
        if (isatty(2)) showQrCode(scanned);
        print(url);
        for (const other of others) say(`or ${other}`);
        say(
          "This link pairs one browser, within five minutes.\nWhoever opens it can review and answer as you.",
        );
        if (!scanned.startsWith("https:"))
          say(
            `For a phone, run: tailscale serve --bg ${port}\nThen give its address to: cueloop web --address`,
          );
      }
      // This browser gets a link of its own, so that the printed one still works.
      if (program)
        await openInBrowser(program, linkTo(addresses[0] ?? "", (await client.call("web.pair", {})).code));
    });
  },
});

const linkTo = (address: string, code: string) => `${address}/${PAIRING_FRAGMENT}${code}`;
