// One pet's file, loaded as if it lay in a data folder.
import { readFileSync } from "node:fs";
import { basename, dirname, extname, join, normalize, resolve } from "node:path";
import { PET_KINDS } from "../../../shared/rules/kinds.ts";
import { NO_ADDITIONS } from "../../content/additions.ts";
import { foldName } from "../../content/codes.ts";
import type { Content, Species } from "../../content/content.ts";
import { type Fault, formatFault } from "../../content/fault.ts";
import { readFolder, type SavedFiles, unreadable } from "../../content/files/folder.ts";
import { readLayer } from "../../content/files/layer.ts";
import { loadContentFrom } from "../../content/load.ts";
import { didYouMean } from "../../content/names.ts";
import { StartupError } from "../../errors.ts";

export function loadPetFile(
  file: string,
  { pet, data, shipped }: { pet?: string; data?: string; shipped?: boolean },
): { content: Content; species: Species; warnings: string[] } {
  const folder = dirname(resolve(file));
  const kind = PET_KINDS.find((each) => each === basename(folder));
  const isInPlace = kind !== undefined && basename(dirname(folder)) === "pet-types";
  const dataDir = data ?? (isInPlace ? join(dirname(file), "..", "..") : undefined);
  const stem = basename(file, extname(file));
  const name = isInPlace && !stem.startsWith("_") ? stem : stem.replace(/\W+/g, "_").replace(/^_+/, "") || "pet";
  const path = `pet-types/${kind ?? "companion"}/${name}${/\.(jsonc?|ya?ml)$/i.test(file) ? extname(file) : ".yml"}`;

  const unread: Fault[] = [];
  const files: SavedFiles = dataDir === undefined ? new Map() : readFolder(dataDir, unread);
  const saved = read(file);
  const loaded = loadContentFrom(Object.fromEntries(files.set(path, saved)), { ...NO_ADDITIONS, shipped });
  const shown = (fault: Fault) =>
    formatFault({ ...fault, file: fault.file === normalize(path) ? file : join(dataDir ?? "", fault.file) });
  if (!loaded.ok || unread.length > 0) {
    throw new StartupError([...unread.map(formatFault), ...(loaded.ok ? [] : loaded.faults.map(shown))].join("\n"));
  }

  const { content, warnings = [] } = loaded;
  const ids = readLayer("", new Map([[path, saved]]), []).drafts["pet-types"].keys();
  const own = [...ids].flatMap((id) => content.species.get(id) ?? []);
  return { content, species: choose(file, own, pet), warnings: warnings.map(shown) };
}

function read(file: string): Uint8Array {
  try {
    return readFileSync(file);
  } catch (error) {
    throw new StartupError(formatFault(unreadable(file, error)));
  }
}

function choose(file: string, pets: Species[], wanted: string | undefined): Species {
  const codeOf = ({ code, shortName }: Species) => code ?? shortName;
  const [species, another] = pets.filter((each) => wanted === undefined || foldName(codeOf(each)) === foldName(wanted));
  if (species && !another) return species;
  if (pets.length === 0) throw new StartupError(`${file} has no pet.`);
  const codes = pets.map(codeOf);
  const mistake = wanted === undefined ? "" : `There is no pet "${wanted}".${didYouMean(wanted, codes)} `;
  throw new StartupError(`${mistake}${file} has ${codes.join(", ")}. Choose one with --pet.`);
}
