// Passwords and TLS for both services, and what a node says when it can't get in.
import assert from "node:assert/strict";
import { Nats } from "../../scripts/cluster/nats.mjs";
import { Postgres } from "../../scripts/cluster/postgres.mjs";
import { freePort } from "../../scripts/cluster/programs.mjs";
import { certify } from "../e2e/support/certificates.mjs";
import { Cluster, sharedServices } from "../e2e/support/cluster.mjs";
import { assertHas, invited, playOut, X_WINS } from "../e2e/support/games.mjs";
import { inarow, tempFolder } from "../e2e/support/server.mjs";
import { it, topic } from "../e2e/support/topic.mjs";
import { newOperator } from "./support/nats_operator.mjs";
import { ownNats } from "./support/testbed.mjs";

const WRONG = "wrong-secret";
const [ours, theirs] = [certify("IP:127.0.0.1,DNS:localhost"), certify("DNS:elsewhere.invalid")];
const { postgres, nats } = await sharedServices();
const secure = await Promise.all([Postgres, Nats].map((Service) => new Service({ tls: ours.files }).start()));
for (const { program } of secure) program.unref();
const [securePostgres, secureNats] = secure;
const [operator, stranger] = [newOperator(), newOperator()];
const nowhere = await freePort();
const db = postgres.url(await postgres.createDatabase());

function assertNoSecret(text) {
  for (const secret of [
    WRONG,
    operator.seed,
    stranger.seed,
    ...[postgres, nats, ...secure].map(({ password }) => password),
  ])
    assert.ok(!text.includes(secret), text);
}

const verified = (url, { files }) => `${url}?sslmode=verify-full&sslrootcert=${files.authority}`;
const withPassword = (service, password) => service.url().replace(service.password, password);

async function assertRefused(flags, exitCode, pattern) {
  const { code, stdout, stderr } = await inarow(["serve", "--port", 0, ...flags], { cwd: tempFolder() });
  assert.deepEqual([code, stdout], [exitCode, ""], stderr);
  assert.match(stderr, /^inarow: .*\n$/);
  assert.match(stderr, pattern);
  assertNoSecret(stderr);
}

/** Two nodes that log all they can, and a game between them. */
async function assertPlays(t, urls, flags = []) {
  const cluster = await new Cluster(["--log-level", "debug", ...flags], { urls: [urls, urls] }).start();
  t.after(() => cluster.close());
  const table = await invited(cluster);
  assertHas(await playOut(table, X_WINS), { result: "x" });
  const { stdout, stderr } = await cluster.stop();
  assertNoSecret(stdout + stderr);
  assert.ok(!stderr.includes(table.x.token) && !stderr.includes(table.o.token));
}

topic("a node exits with one line and no password", () => {
  const databases = {
    "is not there": [postgres.url("postgres", nowhere), /refused/i],
    "has another password": [withPassword(postgres, WRONG), /password/],
    "has another password than the query's": [`${db}?password=${WRONG}`, /password/],
    "lacks the database": [postgres.url("missing"), /missing/],
    "has a URL that can't be read": [withPassword(postgres, `${WRONG}%zz`), /URL/i],
    "has a URL whose host is unfinished": [`postgres://inarow:${WRONG}@[::1`, /URL/i],
    "has no TLS": [`${db}?sslmode=require`, /SSL|TLS/],
    "has a certificate from another authority": [verified(securePostgres.url(), theirs), /certificate/],
  };
  for (const [name, [url, pattern]] of Object.entries(databases))
    it(`if PostgreSQL ${name}`, () => assertRefused(["--db", url], 1, pattern));

  const buses = {
    "is not there": [[nats.url(nowhere)], new RegExp(`${nowhere}`)],
    "has another password": [[withPassword(nats, WRONG)], /authori[sz]|password|credentials/i],
    "takes no token": [[`nats://${WRONG}@127.0.0.1:${nats.port}`], /authori[sz]|password|credentials/i],
    "has no TLS": [[nats.url().replace("nats:", "tls:")], /SSL|TLS|secure/i],
    "has a certificate that nobody vouches for": [[secureNats.url()], /SSL|TLS|certificate/],
    "has a certificate from another authority": [
      [secureNats.url(), "--bus-ca", theirs.files.authority],
      /SSL|TLS|certificate/,
    ],
  };
  for (const [name, [flags, pattern]] of Object.entries(buses))
    it(`if NATS ${name}`, () => assertRefused(["--db", db, "--bus", ...flags], 1, pattern));

  it("if NATS has a certificate for another host", async (t) => {
    const impostor = await ownNats(t, { tls: theirs.files });
    const flags = ["--db", db, "--bus", impostor.url(), "--bus-ca", theirs.files.authority];
    await assertRefused(flags, 1, /SSL|TLS|certificate/);
  });

  it("if NATS does not know its credentials, or their file is missing", async (t) => {
    const { port } = await ownNats(t, operator);
    const flags = ["--db", db, "--bus", `nats://127.0.0.1:${port}`, "--bus-credentials"];
    await assertRefused([...flags, stranger.file], 1, /authori[sz]/i);
    await assertRefused([...flags, "missing.creds"], 2, /missing\.creds/);
  });

  it("if --db is mistyped, rather than make a file of that name", async () => {
    for (const mistyped of [`postgre://inarow:${WRONG}@127.0.0.1`, `host=127.0.0.1 password=${WRONG}`])
      await assertRefused(["--db", mistyped], 2, /--db/);
  });

  it("if --bus is given with SQLite", () => assertRefused(["--bus", nats.url()], 2, /postgres:/));

  it("if --bus is no NATS URL", () =>
    assertRefused(["--db", db, "--bus", `amqp://inarow:${WRONG}@127.0.0.1:${nowhere}`], 2, /--bus/));
});

topic("nodes play, and log no secret", () => {
  it("over TLS to both services", async (t) => {
    const urls = {
      db: verified(securePostgres.url(await securePostgres.createDatabase()), ours),
      bus: secureNats.url().replace("127.0.0.1", "localhost"),
    };
    await assertPlays(t, urls, ["--bus-ca", ours.files.authority]);
  });

  it("with a token for NATS", async (t) => {
    const token = nats.password;
    const { port } = await ownNats(t, { settings: { authorization: { token } } });
    const urls = {
      db: postgres.url(await postgres.createDatabase()),
      bus: `nats://${token}@127.0.0.1:${port}`,
    };
    await assertPlays(t, urls);
  });

  it("with signed credentials for NATS", async (t) => {
    const { port } = await ownNats(t, operator);
    const urls = { db: postgres.url(await postgres.createDatabase()), bus: `nats://127.0.0.1:${port}` };
    await assertPlays(t, urls, ["--bus-credentials", operator.file]);
  });

  it("when the first of each service's addresses is down", async (t) => {
    await assertPlays(t, {
      db: postgres.url(await postgres.createDatabase()).replace("@", `@127.0.0.1:${nowhere},`),
      bus: `${nats.url(nowhere)},${nats.url()}`,
    });
  });
});
