// JSON Schemas that give editors completion and hints. They know only our own spellings; the loader knows more.
import { z } from "zod";
import { RECORD_FOLDERS, SETTINGS, type Section } from "./files/layout.ts";
import { identifier } from "./schemas/fields.ts";
import { schemasWith } from "./schemas/sections.ts";

export function editorSchema(section: Section, blank = false): object {
  const usual: z.core.$ZodType = schemasWith({}, blank)[section];
  const shipped = z.boolean().describe("True changes the shipped entry of this id; false keeps yours in its place");
  const isEntry = usual instanceof z.ZodObject && !SETTINGS.some((each) => each === section);
  const entry = isEntry ? usual.safeExtend({ shipped }) : usual;
  const holdsMany = RECORD_FOLDERS.some((folder) => folder === section);
  const file: z.core.$ZodType = holdsMany ? z.record(identifier, entry) : entry;
  const { propertyNames, ...schema } = z.toJSONSchema(file, {
    io: "input",
    target: "draft-7",
    override({ jsonSchema }) {
      // Any file may be a partial override.
      jsonSchema.required = undefined;
    },
  });
  return {
    ...schema,
    title: `Menagerie ${section}`,
    properties: { $schema: { type: "string" }, ...schema.properties },
    allowComments: true,
    allowTrailingCommas: true,
  };
}
