import { Option } from "commander";

export function databaseOption(): Option {
  return new Option("--database-url <url>", "a PostgreSQL database, in place of <data>/pets.db").env(
    "MENAGERIE_DATABASE_URL",
  );
}
