import { existsSync, readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { parseAst } from "vite";
import { describe, expect, test } from "vitest";
import { COMMANDS } from "../../server/commands/table.ts";
import { compile, placeholdersOf, verbatim } from "../../server/content/locales/icu.ts";
import { labelsOf } from "../../server/content/locales/labels.ts";
import { faultsOfMessage } from "../../server/content/locales/overrides.ts";
import { shippedCatalogues } from "../../server/content/locales/shipped.ts";
import { isForOperators } from "../../server/pets/requests/command.ts";
import { LANGUAGES } from "../../shared/protocol/languages.ts";
import { ATTRIBUTES } from "../../shared/rules/attributes.ts";
import { contentOf } from "./loading.js";

const FOLDER = "server/content/defaults/locales";
const FILES = readdirSync(join(FOLDER, "en"));
const english = shippedCatalogues().en;

function keysIn(language, file) {
  const path = join(FOLDER, language, file);
  return existsSync(path) ? Object.keys(JSON.parse(readFileSync(path, "utf8"))) : [];
}

const namesIn = (message, language) => [...placeholdersOf(compile(message, language)).keys()].sort();

function* elementsOf(elements) {
  for (const element of elements) {
    yield element;
    for (const option of Object.values(element.options ?? {})) yield* elementsOf(option.value);
  }
}

describe.each(LANGUAGES)("%s", (language) => {
  const messages = [...shippedCatalogues()[language]].filter(([key]) => english.has(key));

  test.each(FILES)("has every key of %s, and no other", (file) => {
    const [wanted, found] = [keysIn("en", file), keysIn(language, file)];
    const missing = wanted.filter((key) => !found.includes(key));
    expect({ missing, unknown: found.filter((key) => !wanted.includes(key)) }).toEqual({ missing: [], unknown: [] });
  });

  test("has sound messages, with the placeholders and commands of the English", () => {
    const commandsIn = (message) => message.match(/(?<![\w}])\/[a-z]{3,}/g) ?? [];
    const faults = messages.flatMap(([key, message]) => {
      const source = english.get(key);
      const causes = faultsOfMessage(message, language, source);
      if (causes.length === 0 && `${namesIn(message, language)}` !== `${namesIn(source, "en")}`)
        causes.push("Lacks a placeholder.");
      if (`${commandsIn(message).sort()}` !== `${commandsIn(source).sort()}`) causes.push("Names other commands.");
      if (message.trim() === "") causes.push("Is blank.");
      return causes.map((cause) => `${key}: ${cause}`);
    });
    expect(faults).toEqual([]);
  });

  test("has close reasons that fit a WebSocket's 123 bytes", () => {
    const reasons = messages.filter(([key]) => key.startsWith("closed."));
    expect(reasons.filter(([, message]) => Buffer.byteLength(message) > 123)).toEqual([]);
  });

  test("has each plural form that a count below 1,000 takes, and none that the language lacks", () => {
    const rules = new Intl.PluralRules(language);
    const needed = [...new Set(Array.from({ length: 1000 }, (_, count) => rules.select(count)))];
    const known = rules.resolvedOptions().pluralCategories;
    const faulty = messages.filter(([key, message]) =>
      [...elementsOf(compile(message, language).getAst())].some(({ pluralType, options }) => {
        if (pluralType !== "cardinal") return false;
        const forms = Object.keys(options).filter((form) => !form.startsWith("="));
        // A bare number, as in "You have #", needs no forms.
        const lacksOne = /[,}] one \{/.test(english.get(key)) && needed.some((form) => !forms.includes(form));
        return lacksOne || forms.some((form) => !known.includes(form));
      }),
    );
    expect(faulty).toEqual([]);
  });
});

test("no key is in two files", () => {
  const keys = FILES.flatMap((file) => keysIn("en", file));
  expect(keys.filter((key, index) => keys.indexOf(key) !== index)).toEqual([]);
});

test("the English names are those of the shipped content, so that their translations apply", () => {
  const labels = [...labelsOf(contentOf())].filter(([, { text, composed }]) => text && !composed);
  const wanted = [
    ...labels.map(([key, { text }]) => [key, verbatim(text)]),
    ...Object.entries(ATTRIBUTES).map(([name, { label }]) => [`attribute.${name}`, label]),
  ];
  const found = [...english].filter(([key]) =>
    /^(species|item|mob|world|variant|skillTree|skill)\..+\.(name|description)$|^attribute\./.test(key),
  );
  expect(Object.fromEntries(found)).toEqual(Object.fromEntries(wanted));
});

test("every command has help, and a player's is in the catalogue", () => {
  const hasHelp = (command) => (command.help ? isForOperators(command) : english.has(`command.${command.name}`));
  expect(COMMANDS.filter((command) => !hasHelp(command)).map(({ name }) => name)).toEqual([]);
});

describe("the game's code", () => {
  /** Functions that only operators reach. */
  const FOR_OPERATORS = [
    "givePet",
    "editPet",
    "restorePet",
    "reissue",
    "inspectHand",
    "whileOnline",
    "actFor",
    "chosenStats",
    "levelRefusal",
    "variantRefusal",
    "selectItem",
    "selectMob",
    "borderRefusal",
  ];
  const SENTENCE = /^(?:[A-Z][a-z]+|\$\S*) .*[a-z]{2}|[a-z]{2}[.!?]$/;

  const MODULES = import.meta.glob("../../server/**/commands/*.ts", { eager: true });

  function holdsOnlyOperatorCommands(file) {
    const exported = Object.values(MODULES[`../../server/${file.replaceAll("\\", "/")}`] ?? {}).flat();
    const commands = exported.filter((each) => COMMANDS.includes(each));
    return commands.length > 0 && commands.every(isForOperators);
  }

  function sentencesIn(node) {
    if (typeof node !== "object" || node === null || FOR_OPERATORS.includes(node.id?.name)) return [];
    if (node.type === "ThrowStatement" || node.key?.name === "help") return [];
    const text = node.type === "TemplateLiteral" ? node.quasis.map(({ value }) => value.raw).join("$") : node.value;
    const own = node.type !== "TemplateElement" && typeof text === "string" && SENTENCE.test(text) ? [text] : [];
    return [...own, ...Object.values(node).flatMap(sentencesIn)];
  }
  const sentencesOf = (code) => sentencesIn(parseAst(code, { lang: "ts" }));

  test("is searched in a way that finds a sentence", () => {
    // biome-ignore lint/suspicious/noTemplateCurlyInString: it is code to be parsed
    const code = 'ok("Done."); ok(`${pet.name} is here`); ok(t(game, "done.moved")); throw new Error("A bug.");';
    expect(sentencesOf(code)).toEqual(["Done.", "$ is here"]);
  });

  test("holds no sentence for players: each belongs in en/server.json", () => {
    const found = ["pets", "survival", "commands", "navigation"]
      .flatMap((folder) => readdirSync(join("server", folder), { recursive: true }).map((file) => join(folder, file)))
      // What the script engine says is for the authors of scripts.
      .filter((file) => file.endsWith(".ts") && !file.startsWith(join("pets", "scripts")))
      .filter((file) => !holdsOnlyOperatorCommands(file))
      .flatMap((file) => sentencesOf(readFileSync(join("server", file), "utf8")).map((text) => `${file}: ${text}`));
    expect(found).toEqual([]);
  });
});

describe("the page's code", () => {
  const LABELS = ["aria-label", "alt", "label", "placeholder", "title"];
  /** The product, and an example of item ids. */
  const UNTRANSLATED = ["Menagerie", "Stone*, *Ore*"];

  function* nodesOf(node) {
    if (typeof node !== "object" || node === null) return;
    if (node.type) yield node;
    for (const child of Object.values(node)) yield* nodesOf(child);
  }

  /** Words written into markup, and keys that no catalogue has. */
  function faultsIn(code, lang) {
    return [...nodesOf(parseAst(code, { lang }))].flatMap((node) => {
      const isLabel = node.type === "JSXAttribute" && LABELS.includes(node.name.name);
      const text = (node.type === "JSXText" ? node.value : isLabel ? node.value?.value : undefined)?.trim() ?? "";
      if (/\p{L}{2}/u.test(text) && !UNTRANSLATED.includes(text)) return [text];
      const key = node.callee?.name === "t" ? node.arguments[0].value : undefined;
      return key === undefined || english.has(key) ? [] : [key];
    });
  }

  test("is searched in a way that finds words and unknown keys", () => {
    const code = '<p class="note" title="Hint">Hello {t("ui.close")} × {t("ui.clsoe")}</p>';
    expect(faultsIn(code, "tsx").sort()).toEqual(["Hello", "Hint", "ui.clsoe"]);
  });

  test("takes its words from the catalogue", () => {
    const found = readdirSync("client-sdk/web", { recursive: true })
      .filter((file) => /\.tsx?$/.test(file))
      .flatMap((file) => {
        const code = readFileSync(join("client-sdk/web", file), "utf8");
        return faultsIn(code, extname(file).slice(1)).map((fault) => `${file}: ${fault}`);
      });
    expect(found).toEqual([]);
  });
});
