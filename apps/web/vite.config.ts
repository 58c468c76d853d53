import { defaultClientConditions, defineConfig } from "vite";

export default defineConfig({
  resolve: { conditions: ["@cueloop/source", ...defaultClientConditions] },
  worker: {
    // The worker that colours syntax loads each grammar on use, which only a module can.
    format: "es",
    rolldownOptions: {
      output: {
        // A service worker controls only the paths beside it, and keeps one address through every upgrade.
        entryFileNames: ({ name }) => (name === "service-worker" ? "[name].js" : "assets/[name]-[hash].js"),
      },
    },
  },
  build: {
    // The content security policy allows no data: address for a script, a style or a font.
    assetsInlineLimit: 0,
    // The CLI adds these notices to its own.
    license: { fileName: "licenses.json" },
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
  },
});
