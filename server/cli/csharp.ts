// The state's schemas as C# classes. Colyseus's own generator reads source with TypeScript 5, which we do not have;
// this reads the schemas that the server encodes with.
import { Metadata } from "@colyseus/schema";
import {
  PETS_EVENTS_MESSAGE,
  PETS_PREFIX,
  PETS_RESEND_MESSAGE,
  SURVIVAL_REQUESTS,
} from "../../shared/protocol/plugin.ts";
import { REQUESTS } from "../../shared/protocol/requests.ts";
import * as STATE from "../../shared/protocol/state.ts";

type FieldType =
  string | { map: { name: string } } | { quantized: { min: number; max: number; bits: number; wrap: boolean } };

const SDK = "global::Colyseus.Schema";
/** The SDK decodes every float as a double. */
const PRIMITIVES: Record<string, string> = {
  string: "string",
  boolean: "bool",
  uint8: "byte",
  uint16: "ushort",
  float32: "double",
};

/** By file name. */
export function csharpFiles(namespace: string): Map<string, string> {
  return new Map(Object.values(STATE).map((schema) => [`${schema.name}.cs`, classOf(schema, namespace)]));
}

/** The same, for a game's own room, whose other classes the game has. */
export function pluginFiles(namespace: string): Map<string, string> {
  const survival = new Set<string>(SURVIVAL_REQUESTS);
  const requests = Object.keys(REQUESTS).flatMap((name) => (survival.has(name) ? [] : PETS_PREFIX + name));
  const constants = [PETS_EVENTS_MESSAGE, PETS_RESEND_MESSAGE, ...requests].map((message) => {
    const name = message.slice(PETS_PREFIX.length).replace(/^./, (first) => first.toUpperCase());
    return `\t\tpublic const string ${name} = "${message}";\n`;
  });
  const messages = `// Written by \`menagerie codegen --plugin\`.
namespace ${namespace} {
\tpublic static class PetsMessages {
${constants.join("")}\t}
}
`;
  return new Map([
    ["PetState.cs", classOf(STATE.PetState, namespace)],
    ["PetsMessages.cs", messages],
  ]);
}

function classOf(schema: (typeof STATE)[keyof typeof STATE], namespace: string): string {
  const fields = Object.entries<FieldType>(Metadata.getFields(schema)).map(([name, type], index) => {
    const { wire, declared, initial = `default(${declared})` } = describe(type);
    return `\n\t\t[${SDK}.Type(${index}, ${wire})]\n\t\tpublic ${declared} ${name} = ${initial};\n`;
  });
  return `// Written by \`menagerie codegen\`. Add members in a partial class of your own.
namespace ${namespace} {
\tpublic partial class ${schema.name} : ${SDK}.Schema {
#if UNITY_5_3_OR_NEWER
\t\t[global::UnityEngine.Scripting.Preserve]
#endif
\t\tpublic ${schema.name}() { }
${fields.join("")}\t}
}
`;
}

function describe(type: FieldType): { wire: string; declared: string; initial?: string } {
  if (typeof type === "string") {
    const declared = PRIMITIVES[type];
    if (declared) return { wire: `"${type}"`, declared };
  } else if ("map" in type) {
    const declared = `${SDK}.MapSchema<${type.map.name}>`;
    return { wire: `"map", typeof(${declared})`, declared, initial: `new ${declared}()` };
  } else if ("quantized" in type) {
    const { min, max, bits, wrap } = type.quantized;
    const range = `QuantizeMin = ${min}, QuantizeMax = ${max}, QuantizeBits = ${bits}, QuantizeWrap = ${wrap}`;
    return { wire: `"quantized", ${range}`, declared: "double" };
  }
  throw new Error(`No C# type is known for the field type ${JSON.stringify(type)}.`);
}
