/**
 * An agent loads a plugin as one file of JavaScript, so each is bundled, and its text kept in `src/generated`. This
 * fails when that text is out of date.
 */
import { build } from "rolldown";
import { expect, test } from "vitest";

async function bundle(input) {
  const { output } = await build({ input, cwd: import.meta.dirname, platform: "node", write: false });
  return output[0].code;
}

test.each([
  ["run-plugins", { PI_RUN_EXTENSION: "pi/run.ts", OPENCODE_RUN_PLUGIN: "opencode/run.ts" }],
  ["setup-plugins", { PI_SETUP_EXTENSION: "pi/setup.ts", OPENCODE_SETUP_PLUGIN: "opencode/setup.ts" }],
])("src/generated/%s.ts is current; if not, run: npm run plugins", async (name, inputs) => {
  let text =
    "// Written by `npm run plugins` from packages/agents/plugins. Edit those files, and not this one.\n";
  for (const [constant, input] of Object.entries(inputs)) {
    text += `\n// prettier-ignore\nexport const ${constant}: string = ${JSON.stringify(await bundle(input))};\n`;
  }
  await expect(text).toMatchFileSnapshot(`../src/generated/${name}.ts`);
});
