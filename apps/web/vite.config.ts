import { defaultClientConditions, defineConfig } from "vite";

export default defineConfig({
  resolve: { conditions: ["@cueloop/source", ...defaultClientConditions] },
  // The worker that colours syntax loads each grammar on use, which only a module can.
  worker: { format: "es" },
  build: {
    // The content security policy allows no data: address for a script, a style or a font.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
  },
});
