// Certificates for a test's own TLS listener.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "./server.mjs";

/** A throwaway authority, and a certificate from it for `names`. */
export function certify(names) {
  const cwd = tempFolder();
  const make = (name, ...more) => {
    const flags = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=${name} -keyout ${name}.key -out ${name}.pem`;
    execFileSync("openssl", [...flags.split(" "), ...more], { cwd, stdio: "pipe" });
  };
  make("authority");
  make("site", "-CA", "authority.pem", "-CAkey", "authority.key", "-addext", `subjectAltName=${names}`);
  const tls = { key: readFileSync(join(cwd, "site.key")), cert: readFileSync(join(cwd, "site.pem")) };
  const files = {
    key: join(cwd, "site.key"),
    cert: join(cwd, "site.pem"),
    authority: join(cwd, "authority.pem"),
  };
  return { tls, files, env: { SSL_CERT_FILE: files.authority } };
}
