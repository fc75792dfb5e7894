# What each job of ./dev needs, and how to tell whether this machine has it.
# shellcheck shell=bash disable=SC2034 # ./dev reads the lists.

# A line holds the name that a person is told, with the least version if there is one; the Debian package; and a
# probe. The probe succeeds if the thing is there, wherever it came from, and prints its version if that matters.

run_needs="
GCC 12 or later, for C++             | g++                 | macros version _GLIBCXX_RELEASE
CMake 3.25 or later                  | cmake               | cmake --version
Ninja                                | ninja-build         | program ninja
pkg-config                           | pkg-config          | program pkg-config
Boost 1.81 or later, with Boost.URL  | libboost-url-dev    | boost_with_url
CLI11 2.1 or later                   | libcli11-dev        | macros CLI/Version.hpp CLI11_VERSION
fmt 9 or later                       | libfmt-dev          | fmt_version
ICU                                  | libicu-dev          | header unicode/ucsdet.h
LEMON, the graph library             | liblemon-dev        | header lemon/matching.h
libnats, the C client of NATS        | libnats-dev         | header nats/nats.h
libpq, the C client of PostgreSQL    | libpq-dev           | pkg-config --exists libpq
liburing                             | liburing-dev        | header liburing.h
msgpack-cxx 4 or later               | libmsgpack-cxx-dev  | msgpack_version
nlohmann_json 3.11 or later          | nlohmann-json3-dev  | json_version
OpenSSL 3 or later                   | libssl-dev          | macros openssl/opensslv.h OPENSSL_VERSION_STR
prometheus-cpp                       | prometheus-cpp-dev  | header prometheus/registry.h
QR-Code-generator, for C++           | libqrcodegencpp-dev | header qrcodegen/qrcodegen.hpp
spdlog 1.10 or later                 | libspdlog-dev       | macros spdlog/version.h SPDLOG_VER_MAJOR SPDLOG_VER_MINOR
SQLite 3.37 or later                 | libsqlite3-dev      | macros sqlite3.h SQLITE_VERSION
SQLiteCpp                            | libsqlitecpp-dev    | header SQLiteCpp/SQLiteCpp.h
utf8proc                             | libutf8proc-dev     | header utf8proc.h"

check_needs="$run_needs
ccache                               | ccache              | program ccache
Git                                  | git                 | program git
doctest                              | doctest-dev         | header doctest/doctest.h
RapidCheck                           | librapidcheck-dev   | header rapidcheck.h
Google Benchmark                     | libbenchmark-dev    | header benchmark/benchmark.h"

node_needs="
Node.js 18.19 or later               | nodejs              | node --version
npm                                  | npm                 | program npm
CA certificates                      | ca-certificates     | certificates"

postgres_needs="
the PostgreSQL server                | postgresql          | postgres_server
the setpriv command                  | util-linux          | program setpriv"

services_needs="$postgres_needs
HAProxy 2.6 or later                 | haproxy             | haproxy_version
the NATS server                      | nats-server         | system_program nats-server"

cluster_needs="$run_needs $node_needs $services_needs"

unit_needs="$check_needs $node_needs $postgres_needs"

websockets_needs="
websockets 10 or later, for Python 3 | python3-websockets  | websockets_version"

e2e_needs="$check_needs $node_needs $websockets_needs
nginx                                | nginx               | system_program nginx
the openssl command                  | openssl             | program openssl
the ps command                       | procps              | program ps
the sqlite3 command                  | sqlite3             | program sqlite3"

cluster_test_needs="$e2e_needs $services_needs"

test_needs="$cluster_test_needs
Chromium, not as a snap              | chromium-headless-shell | browser"

other_browsers_needs="$check_needs $node_needs
Firefox, not as a snap               | firefox-esr         | firefox_without_snap
WebKitWebDriver, from WebKitGTK      | webkit2gtk-driver   | program WebKitWebDriver
Xvfb                                 | xvfb                | program Xvfb"

# LLVM's verdicts change between its versions. 19 is the one that all the supported systems offer.
lint_needs="$check_needs $node_needs $websockets_needs
clang-format-19                      | clang-format-19     | program clang-format-19
clang-tidy-19                        | clang-tidy-19       | program run-clang-tidy-19
flake8                               | flake8              | program flake8
mypy                                 | mypy                | program mypy
ShellCheck                           | shellcheck          | program shellcheck"

fuzz_needs="$check_needs
clang-19                             | clang-19            | program clang++-19
llvm-symbolizer-19                   | llvm-19             | program llvm-symbolizer-19
libFuzzer, for clang-19              | libclang-rt-19-dev  | fuzzer_runtime"

cpack_needs="
dpkg-shlibdeps                       | dpkg-dev            | program dpkg-shlibdeps
the file command                     | file                | program file"

package_needs="$run_needs $cpack_needs"

deb_needs="$check_needs $node_needs $cpack_needs
lintian                              | lintian             | program lintian
the man command                      | man-db              | program man"

service_needs="$check_needs $node_needs $cpack_needs
debootstrap                          | debootstrap         | system_program debootstrap
systemd-nspawn                       | systemd-container   | program systemd-nspawn"

# Where headers go whose package is unpacked rather than installed. CMakeLists.txt looks there too.
unpacked=build/unpacked

# Only tests/install sets INAROW_TEST_ROOT, to its stand-in for a machine.
system_programs=${INAROW_TEST_ROOT:-}/usr/sbin

program() { command -v "$1" >/dev/null; }
system_program() { PATH=$PATH:$system_programs program "$1"; }

preprocess() { "${CXX:-c++}" -E -P -idirafter "$unpacked/usr/include" -x c++ -; }

header() { printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$1" | preprocess; }

# macros HEADER NAME... prints the numbers in those macros, joined by dots.
macros() {
  printf '#include <%s>\n#ifndef %s\n#error\n#endif\n%s\n' "$1" "$2" "${*:2}" | preprocess |
    tail -n 1 | grep -oE '[0-9]+' | paste -sd .
}

boost_version() { macros boost/version.hpp BOOST_LIB_VERSION; }
json_version() { macros nlohmann/json_fwd.hpp NLOHMANN_JSON_VERSION_{MAJOR,MINOR}; }
msgpack_version() { header msgpack.hpp >/dev/null && macros msgpack/version_master.hpp MSGPACK_VERSION_MAJOR; }

# FMT_VERSION is 90100 for 9.1.0.
fmt_version() { macros fmt/core.h FMT_VERSION | sed 's/....$//'; }

boost_with_url() {
  "${CXX:-c++}" -x c++ - -lboost_url -o /dev/null <<<'int main() {}' && boost_version
}

# The tests choose their Python in the same order.
websockets_version() {
  local script='import websockets; print(websockets.__version__)'
  "${PYTHON:-/usr/bin/python3}" -c "$script" || "${PYTHON:-python3}" -c "$script"
}

# scripts/cluster looks in the same places.
postgres_server() { program initdb || compgen -G "${INAROW_TEST_ROOT:-}/usr/lib/postgresql/*/bin/initdb"; }
haproxy_version() { PATH=$PATH:$system_programs haproxy -v; }

certificates() { system_program update-ca-certificates || ! program apt-get; }

fuzzer_runtime() { compgen -G "$(clang++-19 -print-resource-dir)/lib/*/libclang_rt.fuzzer*"; }

# A snap has a /tmp of its own, so the tests could not read what it downloads.
browser() {
  [[ -x ${CHROMIUM:-} ]] && return
  program chromium-headless-shell && return
  program chromium && [[ $(command -v chromium) != /snap/* ]] && return
  [[ -x $(node -p 'require("playwright-core").chromium.executablePath()') ]]
}

# The tests choose in the same order. A snap could not read the profile that they make in /tmp.
firefox_without_snap() {
  [[ -x ${FIREFOX:-} ]] || program firefox-esr || { program firefox && [[ ! -e /snap/bin/firefox ]]; }
}
