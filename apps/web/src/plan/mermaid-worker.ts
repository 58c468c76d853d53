/** Draws Mermaid diagrams as SVG. A worker has no page and no storage for a diagram to reach, and can be ended. */
import type Mermaid from "mermaid";
// This file is copied as it is. Bundling Mermaid from its sources would slow every build.
import mermaidAddress from "mermaid/dist/mermaid.min.js?url";

declare const mermaid: typeof Mermaid;
declare function importScripts(address: string): void;

export interface DiagramRequest {
  source: string;
  isDark: boolean;
  availableWidth: number;
}
export type DiagramResult = { svg: string; width: number; height: number } | { error: string };

async function draw({ source, isDark, availableWidth }: DiagramRequest): Promise<DiagramResult> {
  try {
    const config = { securityLevel: "strict", theme: isDark ? "dark" : "default" } as const;
    const { svg, width, height } = await mermaid.render("diagram", source, { config, availableWidth });
    return { svg, width, height };
  } catch (error) {
    return { error: error instanceof Error ? error.message : String(error) };
  }
}

importScripts(mermaidAddress);
postMessage("ready");
addEventListener(
  "message",
  ({ data }: MessageEvent<DiagramRequest>) => void draw(data).then((result) => postMessage(result)),
);
