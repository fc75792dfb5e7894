// Stand-ins for the files of each package: headers that state a version, and programs that print one.
import { execFileSync } from "node:child_process";

export const realProgram = (name) =>
  execFileSync("bash", ["-c", `type -P ${name}`], { encoding: "utf8" }).trim();

const compiler = realProgram(process.env.CXX ?? "c++");

export const script = (body) => `#!/bin/sh\n${body}\n`;

const defines = (macros) =>
  Object.entries(macros)
    .map(([name, value]) => `#define ${name} ${value}\n`)
    .join("");

const HEADERS = {
  "doctest-dev": "doctest/doctest.h",
  "libbenchmark-dev": "benchmark/benchmark.h",
  "libicu-dev": "unicode/ucsdet.h",
  "liblemon-dev": "lemon/matching.h",
  "libnats-dev": "nats/nats.h",
  "libqrcodegencpp-dev": "qrcodegen/qrcodegen.hpp",
  "librapidcheck-dev": "rapidcheck.h",
  "libsqlitecpp-dev": "SQLiteCpp/SQLiteCpp.h",
  "liburing-dev": "liburing.h",
  "libutf8proc-dev": "utf8proc.h",
  "prometheus-cpp-dev": "prometheus/registry.h",
};

const PROGRAMS = {
  "ca-certificates": "update-ca-certificates",
  "clang-tidy-19": "run-clang-tidy-19",
  "dpkg-dev": "dpkg-shlibdeps",
  "llvm-19": "llvm-symbolizer-19",
  "ninja-build": "ninja",
  procps: "ps",
  "util-linux": "setpriv",
  "webkit2gtk-driver": "WebKitWebDriver",
  xvfb: "Xvfb",
};

// The real preprocessor, seeing this machine's headers alone. Linking only looks for Boost.URL.
const COMPILER = `case "$*" in *-lboost_url*) test -e "$MACHINE/usr/lib/libboost_url.so"; exit;; esac
exec '${compiler}' -nostdinc -I "$MACHINE/usr/include" "$@"`;

const PLAYWRIGHT = `echo "playwright-core $*" >>"$MACHINE/log"; cp "$0" "$MACHINE/downloaded-chromium"`;

/** The files of a package at a Debian version, by their paths from the machine's root. */
export function contents(name, debianVersion) {
  const [version, major, minor] = /^(?:\d+:)?((\d+)\.?(\d*)(?:\.\d+)?)/.exec(debianVersion).slice(1);
  const header = (path, macros = {}) => ({ [`usr/include/${path}`]: defines(macros) });
  const program = (path, body = "") => ({ [`usr/bin/${path}`]: script(body) });

  if (name.startsWith("libboost-url")) return { "usr/lib/libboost_url.so": "" };
  if (name.startsWith("libboost"))
    return header("boost/version.hpp", { BOOST_LIB_VERSION: `"${major}_${minor}"` });
  if (name in HEADERS) return header(HEADERS[name]);
  switch (name) {
    case "g++":
      return { ...program("c++", COMPILER), ...header("version", { _GLIBCXX_RELEASE: major }) };
    case "cmake":
      return program("cmake", `echo cmake version ${version}`);
    case "pkg-config":
      return program("pkg-config", 'test -e "$MACHINE/usr/lib/pkgconfig/$2.pc"');
    case "libpq-dev":
      return { "usr/lib/pkgconfig/libpq.pc": "" };
    case "postgresql":
      return { "usr/lib/postgresql/15/bin/initdb": "" };
    case "haproxy":
      return { "usr/sbin/haproxy": script(`echo HAProxy version ${version}`) };
    case "nats-server":
    case "nginx":
      return { [`usr/sbin/${name}`]: script("") };
    case "nodejs":
      return program(
        "node",
        `if [ "$1" = -p ]; then echo "$MACHINE/downloaded-chromium"; else echo v${version}; fi`,
      );
    case "npm":
      return {
        ...program("npm", 'mkdir -p node_modules/.bin && cp "$MACHINE/playwright-core" node_modules/.bin'),
        "playwright-core": script(PLAYWRIGHT),
      };
    case "python3-websockets":
      return program("python3", `echo ${version}`);
    case "clang-19":
      return program("clang++-19", 'echo "$MACHINE/clang"');
    case "libclang-rt-19-dev":
      return { "clang/lib/linux/libclang_rt.fuzzer.a": "" };
    case "libcli11-dev":
      return header("CLI/Version.hpp", { CLI11_VERSION: `"${version}"` });
    case "libfmt-dev":
      return header("fmt/core.h", { FMT_VERSION: major * 10_000 + minor * 100 });
    case "libmsgpack-cxx-dev":
      return {
        ...header("msgpack.hpp"),
        ...header("msgpack/version_master.hpp", { MSGPACK_VERSION_MAJOR: major }),
      };
    case "libspdlog-dev":
      return header("spdlog/version.h", { SPDLOG_VER_MAJOR: major, SPDLOG_VER_MINOR: minor });
    case "libsqlite3-dev":
      return header("sqlite3.h", { SQLITE_VERSION: `"${version}"` });
    case "libssl-dev":
      return header("openssl/opensslv.h", { OPENSSL_VERSION_STR: `"${version}"` });
    case "nlohmann-json3-dev":
      return header("nlohmann/json_fwd.hpp", {
        NLOHMANN_JSON_VERSION_MAJOR: major,
        NLOHMANN_JSON_VERSION_MINOR: minor,
      });
    default:
      return program(PROGRAMS[name] ?? name);
  }
}
