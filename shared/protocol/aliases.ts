// Other names for the first word of a command. A client that completes or intercepts commands needs them too.
export const ALIASES: ReadonlyMap<string, string> = new Map([
  ["kspet", "pet"],
  ["pets", "pet"],
  ["kscombatpet", "combatpet"],
  ["cpet", "combatpet"],
  ["ksmount", "mount"],
  ["kspetadmin", "petadmin"],
]);

export function canonicalWord(word: string): string {
  return ALIASES.get(word.toLowerCase()) ?? word.toLowerCase();
}
