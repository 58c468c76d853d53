import { defaultClientConditions, defineConfig } from "vite";

export default defineConfig({
  resolve: { conditions: ["@cueloop/source", ...defaultClientConditions] },
  build: {
    // The content security policy allows no data: address for a script, a style or a font.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
  },
});
