// Gives a URL's `sslmode` the meaning that it has to psql. The driver would take every mode for `verify-full`.
import { readFileSync } from "node:fs";
import pg from "pg";

const FILES = { sslrootcert: "ca", sslcert: "cert", sslkey: "key" };

/** The ways to connect that the URL permits, in the order in which to try them. */
export function waysToConnect(url: string): pg.PoolConfig[] {
  const [address, query = ""] = url.split(/\?(.*)/);
  const given = new URLSearchParams(query);
  const setting = (name: string) => given.get(name) || process.env[`PG${name.toUpperCase()}`];
  const mode = setting("sslmode");
  // Without a mode, these are the driver's own ways to ask for TLS.
  if (!given.get("sslmode") && /(^|&)ssl/.test(query)) return [{ connectionString: url }];

  // Whatever the URL says about TLS would override the options beside it.
  const others = query.split("&").filter((pair) => !/^ssl(mode|rootcert|cert|key)?=/.test(pair));
  const connectionString = `${address}?${others.join("&")}`;
  const plain = { connectionString, ssl: false };
  if (mode === "disable") return [plain];

  const files = Object.entries(FILES).flatMap(([name, option]) => {
    const path = setting(name);
    return path && path !== "system" ? [[option, readFileSync(path, "utf8")]] : [];
  });
  // The driver does not pass on a host that is an IP address, so the certificate would be checked for "localhost".
  const tls = { ...Object.fromEntries(files), host: new pg.Client(plain).host };
  const verifyFull = { connectionString, ssl: tls };
  // A public authority will sign for anyone, so without one of the operator's own the name must be checked too.
  const verifyCa = tls.ca ? { connectionString, ssl: { ...tls, checkServerIdentity: () => undefined } } : verifyFull;
  const unverified = { connectionString, ssl: { ...tls, rejectUnauthorized: false } };
  const encrypted = setting("sslrootcert") ? verifyCa : unverified;

  switch (mode ?? "prefer") {
    case "allow":
      return [plain, encrypted];
    case "prefer":
      return [encrypted, plain];
    case "require":
      return [encrypted];
    case "no-verify":
      return [unverified];
    case "verify-ca":
      return [verifyCa];
    case "verify-full":
      return [verifyFull];
    default:
      throw new Error(`sslmode is "${mode}". Write disable, allow, prefer, require, verify-ca or verify-full`);
  }
}
