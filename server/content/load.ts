// Loading: parse each file, merge the data folder over the shipped defaults, then validate and resolve.
import { type Additions, NO_ADDITIONS } from "./additions.ts";
import { blankFiles, isBlank } from "./blank.ts";
import type { Content } from "./content.ts";
import { type Fault, formatFault, sortFaults } from "./fault.ts";
import { DEFAULTS_FOLDER, readFolder, type SavedFiles } from "./files/folder.ts";
import { type Layer, mergeLayers, readLayer } from "./files/layer.ts";
import { LOCALES, SETTINGS } from "./files/layout.ts";
import { withoutFaulty, withoutTaken } from "./giving-way.ts";
import { resolveContent } from "./resolve/resolve.ts";

export { type Fault, formatFault };

export type LoadResult = { ok: true; content: Content; warnings?: Fault[] } | { ok: false; faults: Fault[] };

/** With no folder, or one that does not exist, this is the shipped content. Every fault is reported at once. */
export function loadContent(dataDir?: string, additions = NO_ADDITIONS): LoadResult {
  const faults: Fault[] = [];
  return loadFiles(dataDir ?? "", dataDir === undefined ? new Map() : readFolder(dataDir, faults), faults, additions);
}

/** The same for a data folder in memory, given as its files by relative path. */
export function loadContentFrom(files: Record<string, string | Uint8Array>, additions = NO_ADDITIONS): LoadResult {
  return loadFiles("", new Map(Object.entries(files)), [], additions);
}

const FILES = new WeakMap<Content, SavedFiles>();

/** The data folder's files as they were when this content was loaded from them. */
export function filesOf(content: Content): SavedFiles {
  const files = FILES.get(content);
  if (!files) throw new Error("This content was not loaded from files.");
  return files;
}

function loadFiles(root: string, files: SavedFiles, faults: Fault[], additions: Additions): LoadResult {
  const own = readLayer(root, files, faults);
  const blank = isBlank(additions, own);
  let { shipped, added } = layersUnder(own, additions, blank, faults);
  // What stands in for a faulty settings file must be whole.
  const settings = Object.fromEntries(
    SETTINGS.map((each) => [each, (blank ? blankLayer() : shippedLayer()).drafts[each]]),
  );
  let content: Content;
  for (;;) {
    const misfits: Fault[] = [];
    const standIn = { ...shipped, drafts: { ...shipped.drafts, ...settings } };
    content = resolveContent(mergeLayers(mergeLayers(shipped, added), own), standIn, misfits, additions, blank);
    const fewer = withoutFaulty(shipped, misfits);
    const first = misfits.find(({ isWarning }) => !isWarning);
    if (!fewer || !first) {
      faults.push(...misfits);
      break;
    }
    faults.push({
      ...first,
      cause: `This does not fit your files, so it is left out. ${first.cause}`,
      isWarning: true,
    });
    shipped = fewer;
  }
  FILES.set(content, files);
  const found = sortFaults(faults);
  const fatal = found.filter(({ isWarning }) => !isWarning);
  return fatal.length === 0 ? { ok: true, content, warnings: found } : { ok: false, faults: fatal };
}

/** What a data folder overrides: the shipped content, and extensions' over it. */
export function baseLayer(own: Layer, additions: Additions, blank: boolean): Layer {
  const { shipped, added } = layersUnder(own, additions, blank, []);
  return mergeLayers(shipped, added);
}

function layersUnder(own: Layer, { files }: Additions, blank: boolean, faults: Fault[]) {
  const added = readLayer("(extensions)", new Map(Object.entries(files)), faults);
  if (blank) return { shipped: blankLayer(), added };
  const { layer, warnings } = withoutTaken(shippedLayer(), [added, own], (rest) => {
    const found: Fault[] = [];
    resolveContent(rest, shippedLayer(), found, NO_ADDITIONS, false);
    return found;
  });
  faults.push(...warnings);
  return { shipped: layer, added };
}

let parsedBlank: Layer | undefined;

function blankLayer(): Layer {
  parsedBlank ??= readLayer("(defaults)", blankFiles(), []);
  return parsedBlank;
}

let parsedDefaults: Layer | undefined;

/** Parsed once: the package does not change under a running server. */
export function shippedLayer(): Layer {
  if (parsedDefaults) return parsedDefaults;
  const faults: Fault[] = [];
  const files = [...readFolder(DEFAULTS_FOLDER, faults)].filter(([path]) => !path.startsWith(`${LOCALES}/`));
  const layer = readLayer(DEFAULTS_FOLDER, new Map(files), faults);
  if (faults.length > 0)
    throw new Error(`The package's own content is damaged:\n${faults.map(formatFault).join("\n")}`);
  parsedDefaults = layer;
  return layer;
}
