// What a NATS server needs to admit users by signed credentials, made as the `nsc` tool would make it.
import { generateKeyPairSync, sign } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "../../e2e/support/server.mjs";

const BASE32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
const prefixOf = (letter) => BASE32.indexOf(letter) << 3;

/** NATS spells a key in base 32, with its CRC-16/XMODEM. */
function spell(bytes) {
  let crc = 0;
  for (const byte of bytes) {
    crc ^= byte << 8;
    for (let bit = 0; bit < 8; bit++) crc = ((crc << 1) ^ (crc & 0x8000 ? 0x1021 : 0)) & 0xffff;
  }
  const bits = [...bytes, crc & 0xff, crc >> 8].map((byte) => byte.toString(2).padStart(8, "0")).join("");
  return bits.replace(/.{1,5}/g, (five) => BASE32[Number.parseInt(five.padEnd(5, "0"), 2)]);
}

/** `letter` is O for an operator, A for an account and U for a user. */
function newKey(letter) {
  const { privateKey } = generateKeyPairSync("ed25519");
  const { x, d } = privateKey.export({ format: "jwk" });
  const prefix = prefixOf(letter);
  return {
    privateKey,
    id: spell([prefix, ...Buffer.from(x, "base64url")]),
    seed: spell([prefixOf("S") | (prefix >> 5), (prefix & 31) << 3, ...Buffer.from(d, "base64url")]),
  };
}

function jwt(issuer, subject, nats) {
  const claims = {
    iat: Math.floor(Date.now() / 1000),
    iss: issuer.id,
    sub: subject.id,
    nats: { ...nats, version: 2 },
  };
  const text = [{ typ: "JWT", alg: "ed25519-nkey" }, claims]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .join(".");
  return `${text}.${sign(null, Buffer.from(text), issuer.privateKey).toString("base64url")}`;
}

/** Gives the server's `settings`, and a user's credentials: the `file`, and the `seed` in it. */
export function newOperator() {
  const [operator, account, user] = [..."OAU"].map(newKey);
  const unlimited = { subs: -1, data: -1, payload: -1 };
  const settings = {
    authorization: { timeout: 30 },
    operator: jwt(operator, operator, { type: "operator" }),
    resolver: "MEMORY",
    resolver_preload: {
      [account.id]: jwt(operator, account, { type: "account", limits: { ...unlimited, conn: -1 } }),
    },
  };
  const block = (name, text) => `-----BEGIN ${name}-----\n${text}\n------END ${name}------\n`;
  const file = join(tempFolder(), "user.creds");
  const userJwt = jwt(account, user, { type: "user", ...unlimited });
  writeFileSync(file, `${block("NATS USER JWT", userJwt)}\n${block("USER NKEY SEED", user.seed)}`);
  return { settings, file, seed: user.seed };
}
