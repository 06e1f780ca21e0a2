// Everything that a user's program, script or content file can depend on by name, as lists of strings.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { API, SymbolFlags } from "typescript/sync";

const ENTRY_POINTS = { server: "server/index", shared: "shared/index", client: "client-sdk/index" };
/** The routes that the OpenAPI document leaves out. The package lane asks for the two pages. */
const OTHER_ROUTES = [
  "GET /monitor/",
  "GET /healthz",
  "GET /readyz",
  "GET /api/catalog",
  "GET /api/locales/en",
  "POST /api/guest",
  "POST /matchmake/joinOrCreate/world",
];

/** Exported names, the members that we declare on them, and the fields of each event. */
function declared(root) {
  const api = new API({ cwd: root });
  try {
    const files = Object.values(ENTRY_POINTS).map((file) => join(root, `${file}.ts`));
    const program = api.createProgram(files, { module: 199, strict: true, allowImportingTsExtensions: true });
    const { checker } = program.getProject();
    const isOurs = ({ declarations }) => declarations.every(({ path }) => !path.includes("node_modules"));
    const membersOf = (type) => checker.getPropertiesOfType(type).filter(isOurs);
    const [types, events] = [[], []];
    for (const [index, entry] of Object.keys(ENTRY_POINTS).entries()) {
      const module = checker.getSymbolAtLocation(program.getSourceFile(files[index]));
      for (const exported of checker.getExportsOfModule(module)) {
        const symbol = exported.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
        if (!(symbol.flags & SymbolFlags.Type)) continue;
        const members = membersOf(checker.getDeclaredTypeOfSymbol(symbol));
        types.push(`${entry} ${exported.name}`, ...members.map(({ name }) => `${entry} ${exported.name}.${name}`));
        if (`${entry} ${exported.name}` !== "shared GameEvents") continue;
        for (const event of members) {
          const fields = membersOf(checker.getTypeOfSymbol(event));
          events.push(event.name, ...fields.map(({ name }) => `${event.name}.${name}`));
        }
      }
    }
    return { types, events };
  } finally {
    api.close();
  }
}

function commandLine(command, path = "menagerie") {
  const withChoices = (name, { argChoices = [] }) => [name, ...argChoices.map((choice) => `${name}=${choice}`)];
  const flags = command.options.flatMap((option) => [
    ...withChoices(option.long, option),
    ...(option.short ? [`${option.short} for ${option.long}`] : []),
    ...(option.envVar ? [`$${option.envVar} for ${option.long}`] : []),
  ]);
  const words = command.registeredArguments.flatMap((word, index) => withChoices(`argument ${index + 1}`, word));
  return [
    path,
    ...[...flags, ...words].map((each) => `${path} ${each}`),
    ...command.commands.flatMap((sub) => commandLine(sub, `${path} ${sub.name()}`)),
  ];
}

/** Each key that a JSON Schema takes, by its path, and each of its named values. */
function keysOf(schema, path) {
  if (typeof schema !== "object") return [];
  const values = schema.enum ?? ("const" in schema ? [schema.const] : []);
  return [
    path,
    ...(values.length > 0 ? [`${path} = ${values.join("|")}`] : []),
    ...[...(schema.anyOf ?? []), ...(schema.oneOf ?? []), ...(schema.allOf ?? [])].flatMap((one) => keysOf(one, path)),
    ...Object.entries(schema.properties ?? {}).flatMap(([key, child]) => keysOf(child, `${path}.${key}`)),
    ...Object.values(schema.definitions ?? {}).flatMap((child) => keysOf(child, `${path}#`)),
    ...(schema.propertyNames?.enum ? [`${path}.* named = ${schema.propertyNames.enum.join("|")}`] : []),
    ...keysOf(schema.items, `${path}[]`),
    ...keysOf(schema.additionalProperties, `${path}.*`),
  ];
}

async function served(server) {
  const ask = (route, body = {}) => {
    const [method, path] = route.split(" ");
    const headers = { authorization: `Bearer ${server.adminToken}`, connection: "close" };
    return fetch(server.url + path, { method, headers, ...(method === "POST" && { body: JSON.stringify(body) }) });
  };
  const { paths } = await (await ask("GET /api/admin/openapi.json")).json();
  const documented = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  );
  const routes = documented.filter((route) => route.includes("/operations/"));
  for (const route of [...OTHER_ROUTES, ...documented.filter((each) => !routes.includes(each))]) {
    if (!/There is no \w+ route/.test(await (await ask(route)).text())) routes.push(route);
  }
  const { data } = await (await ask("POST /api/admin/command", { line: "/help" })).json();
  const metrics = await (await ask("GET /metrics")).text();
  return {
    routes,
    usages: data.commands.map(({ usage }) => usage),
    metrics: metrics.match(/(?<=^# TYPE )menagerie_.*/gm),
  };
}

/**
 * `root` is a checkout, `load` imports one of its modules by a path without an extension, `program` is its command
 * line, `server` is running, and `scratch` is an empty folder.
 */
export async function surfaceOf({ root, load, program, server, scratch }) {
  const values = [];
  for (const [entry, file] of Object.entries(ENTRY_POINTS)) {
    values.push(...Object.keys(await load(file)).map((name) => `${entry} ${name}`));
  }
  const shared = await load(ENTRY_POINTS.shared);
  const payloads = Object.entries({ ...shared.REQUESTS, ...shared.OPERATIONS }).map(([name, payload]) => [
    name,
    payload.toJSONSchema({ io: "input", unrepresentable: "any" }),
  ]);
  await program.parseAsync(["init", "--data", scratch], { from: "user" });
  const read = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));
  const { exports, bin, scripts } = read(root, "package.json");
  const lists = {
    package: Object.entries({ exports, bin, scripts }).flatMap(([key, of]) =>
      Object.keys(of).map((name) => `${key} ${name}`),
    ),
    values,
    ...declared(root),
    commandLine: commandLine(program),
    ...(await served(server)),
    payloads: payloads.flatMap(([name, schema]) => keysOf(schema, name)),
    aliases: [...shared.ALIASES].map(([alias, word]) => `/${alias} for /${word}`),
    refusals: Object.keys(shared.REFUSALS),
    codes: [shared.JOIN_REFUSALS, shared.CLOSE_CODES].flatMap(Object.entries).map((pair) => pair.join(" ")),
    content: readdirSync(join(scratch, "schemas")).flatMap((file) =>
      keysOf(read(scratch, "schemas", file), file.replace(".schema.json", "")),
    ),
  };
  const typeOf = (type) =>
    typeof type === "object"
      ? JSON.stringify(type, (_, part) => (typeof part === "function" ? part.name : part))
      : type;
  return {
    lists: Object.fromEntries(Object.entries(lists).map(([kind, list]) => [kind, [...new Set(list)].sort()])),
    required: Object.fromEntries(payloads.map(([name, { required = [] }]) => [name, required])),
    fields: Object.fromEntries(
      Object.entries(shared)
        .filter(([, value]) => value?.[Symbol.metadata])
        .map(([name, schema]) => [
          name,
          Object.values(schema[Symbol.metadata]).map((field) => `${field.name} ${typeOf(field.type)}`),
        ]),
    ),
  };
}

/** The command line that `load` would run, without running it. */
export async function programOf(Command, load) {
  const { parseAsync } = Command.prototype;
  let program;
  Command.prototype.parseAsync = async function () {
    program = this;
  };
  await load("server/cli/main").finally(() => {
    Command.prototype.parseAsync = parseAsync;
  });
  return program;
}
