/**
 * Closes the two ways out that a content security policy leaves open: WebRTC, and a `link` that opens a connection in
 * advance. A browser that knows the `Connection-Allowlist` header closes both by itself.
 */
import { disarm } from "../markup.ts";

type Rule = (text: string, type: string, sink: string) => string;
interface Rules {
  createHTML: Rule;
  createScript: Rule;
  createScriptURL: Rule;
}
declare const trustedTypes: { createPolicy(name: string, rules: Rules): unknown } | undefined;

const REMOVED = {
  RTCPeerConnection: "a WebRTC connection",
  webkitRTCPeerConnection: "a WebRTC connection",
  // A style sheet could write markup that no policy sees.
  XSLTProcessor: "an XSLT style sheet",
};

export function guardFrame(reportBlocked: (what: string) => void): void {
  for (const [name, what] of Object.entries(REMOVED)) {
    Reflect.set(window, name, function refuse() {
      reportBlocked(what);
      throw new DOMException(`A prototype cannot use ${name}.`, "SecurityError");
    });
  }
  makeLinksInert();
  if (typeof trustedTypes === "undefined") return;
  trustedTypes.createPolicy("default", {
    createHTML(markup, _type, sink) {
      if (sink === "HTMLIFrameElement srcdoc") return "";
      // The line feed keeps a name from being written in two halves.
      return sink === "Document write" ? `${disarm(markup)}\n` : disarm(markup);
    },
    // A `javascript:` address that gives a text would replace the page with it.
    createScript: (code, _type, sink) => (sink === "Location href" ? `${code}\n;void 0` : code),
    createScriptURL: (address) => address,
  });
  // A library's own policy gives plain texts, which then pass through the one above.
  trustedTypes.createPolicy = (_name, rules) => rules;
}

/** A script that asks for a `link` is given a `meta`, which loads nothing. */
function makeLinksInert(): void {
  for (const [method, position] of [
    ["createElement", 0],
    ["createElementNS", 1],
  ] as const) {
    const create = Reflect.get(Document.prototype, method);
    const { apply } = Reflect;
    Reflect.set(Document.prototype, method, function (this: Document, ...given: unknown[]) {
      const tag = `<${given[position] as string}>`;
      if (disarm(tag) !== tag) given[position] = "meta";
      return apply(create, this, given);
    });
  }
}
