import { expect, test } from "vitest";
import { methods } from "./methods.ts";
import { resultSchemaOf } from "./result-schema.ts";

test("every method's result has the schema that the table gives it", async () => {
  for (const [name, { result }] of Object.entries(methods)) {
    const schema = await resultSchemaOf(name);
    expect(schema.type, name).toBe(result.type);
    expect(schema.wrapped ?? schema, name).toBe(result.wrapped ?? result);
  }
});
