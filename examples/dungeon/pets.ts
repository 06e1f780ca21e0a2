import { openPets } from "menagerie/plugin";

/** The pets' database, content and console, which all of this process's rooms share. */
export const menagerie = await openPets({
  dataDir: process.env.DATA_DIR ?? "./data/dungeon",
  adminToken: process.env.MENAGERIE_ADMIN_TOKEN,
});
