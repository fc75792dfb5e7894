# Installs what a job lacks, choosing by what apt offers, or lists it and stops.
# shellcheck shell=bash

# shellcheck source=scripts/requirements.sh
source scripts/requirements.sh

say() { printf '==> %s\n' "$*" >&2; }

# new_enough TEXT NAME: does the first version in TEXT meet the "or later" in a requirement's NAME?
new_enough() {
  [[ $2 =~ ([0-9.]+)\ or\ later ]] || return 0
  local least=${BASH_REMATCH[1]}
  [[ $1 =~ [0-9]+(\.[0-9]+)* ]] && printf '%s\n' "$least" "${BASH_REMATCH[0]}" | sort --version-sort --check=quiet
}

# lacking NEEDS prints "NAME|PACKAGE" for each requirement that is absent or too old.
lacking() {
  local name package probe found
  while IFS='|' read -r name package probe; do
    # shellcheck disable=SC2086 # A probe is a command and its arguments.
    found=$($probe 2>/dev/null </dev/null) && new_enough "$found" "$name" || echo "$name|$package"
  done < <(sed -E '/^ *$/d; s/ *\| */|/g' <<<"$1")
}

# stop_and_list REASON REQUIREMENT...
stop_and_list() {
  local requirements=("${@:2}")
  echo "dev: $1" >&2
  printf '  %s\n' "${requirements[@]%|*}" >&2
  exit 1
}

is_root() { (($(id -u) == 0)); }

as_root() {
  if is_root; then "$@"; else sudo "$@"; fi
}

# offered_version PACKAGE prints the version that apt would install, without its epoch, or fails.
offered_version() {
  LC_ALL=C apt-cache policy "$1" | sed -nE 's/^ *Candidate: ([0-9]+:)?([0-9].*)/\2/p' | grep .
}

# Boost's packages have the version in their names, and two versions exclude each other. To remove as little as
# possible, this prefers the installed version, then the system's default, then the oldest that will do.
offered_boost() {
  local version
  for version in $({
    boost_version 2>/dev/null || true
    offered_version libboost-dev | cut -d . -f 1,2 || true
    apt-cache pkgnames libboost-url | sed -nE 's/^libboost-url([0-9.]+)-dev$/\1/p' | sort --version-sort
  }); do
    if new_enough "$version" "$1" && offered_version "libboost-url$version-dev" >/dev/null; then
      echo "libboost$version-dev libboost-url$version-dev"
      return
    fi
  done
  return 1
}

# offered NAME PACKAGE prints the packages that meet a requirement, or fails.
offered() {
  local version
  if [[ $2 == libboost-url-dev ]]; then
    offered_boost "$1"
  else
    version=$(offered_version "$2") && new_enough "$version" "$1" && echo "$2"
  fi
}

universe_is_off() {
  local sources
  sources=$(apt-cache policy)
  [[ $sources == *o=Ubuntu,* && $sources != *c=universe* ]]
}

# new_services PACKAGE... prints the services that those packages would start, less any that is wanted already.
new_services() {
  local name
  systemctl show-environment >/dev/null 2>&1 || return 0
  for name in haproxy nats-server nginx postgresql; do
    [[ " $* " == *" $name "* ]] || continue
    systemctl --quiet is-enabled "$name" 2>/dev/null || systemctl --quiet is-active "$name" || echo "$name"
  done
}

install_packages() {
  local services service
  services=$(new_services "$@")
  say "Installing with apt-get: $*"
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -q --no-install-recommends "$@"
  for service in $services; do
    say "Turning off the $service service that its package started: ./dev runs its own"
    as_root systemctl disable --now "$service"
  done
}

unpack_package() {
  say "Unpacking $1 into $unpacked"
  mkdir -p "$unpacked"
  (cd "$unpacked" && apt-get download -qq "$1" && dpkg-deb --extract "$1"_*.deb . && rm "$1"_*.deb)
}

# node_modules FOLDER installs that folder's locked packages, unless it has them.
node_modules() {
  [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] && return
  say "Installing with npm: the packages in $1/package.json"
  (cd "$1" && npm ci --no-audit --no-fund)
}

download_chromium() {
  node_modules .
  say "apt offers no Chromium, so Playwright is downloading its own"
  node_modules/.bin/playwright-core install --with-deps --no-shell chromium
}

# require NEEDS returns once the machine has them all. It installs nothing unless it can install everything.
require() {
  local missing requirement package choice words can_be_root=false
  local to_install=() to_unpack=() needing_root=() not_offered=() playwright=false
  mapfile -t missing < <(lacking "$1")
  ((${#missing[@]})) || return 0
  program apt-get || stop_and_list "there is no apt here. Install these, with the libraries' headers:" "${missing[@]}"

  say "Asking apt for the missing packages"
  if as_root true 2>/dev/null; then
    can_be_root=true
    as_root apt-get update -qq || say "Some package lists could not be refreshed; trying with what there is"
  fi

  for requirement in "${missing[@]}"; do
    package=${requirement#*|}
    if choice=$(offered "${requirement%|*}" "$package"); then
      # This one is headers alone. It depends on the system's default Boost, so installing it would remove any other.
      if [[ $package == libmsgpack-cxx-dev ]]; then
        to_unpack+=("$package")
        continue
      fi
      read -ra words <<<"$choice"
      to_install+=("${words[@]}")
    elif [[ $package == chromium-headless-shell ]]; then
      playwright=true
    else
      not_offered+=("$requirement")
    fi
    needing_root+=("$requirement")
  done

  if ((${#not_offered[@]})) && universe_is_off; then
    say "Many of Ubuntu's packages are in universe, which is off. To turn it on: sudo add-apt-repository universe"
  fi
  if ((${#needing_root[@]})) && ! $can_be_root; then
    ((${#not_offered[@]} || !${#to_install[@]})) || say "As root: apt-get install ${to_install[*]}"
    stop_and_list "without root or sudo, these can't be installed:" "${needing_root[@]}"
  fi
  if ((${#not_offered[@]})); then
    stop_and_list "apt lacks these, or has them too old. Install them another way:" "${not_offered[@]}"
  fi

  if ((${#to_install[@]})); then install_packages "${to_install[@]}"; fi
  for package in "${to_unpack[@]}"; do unpack_package "$package"; done
  if $playwright; then download_chromium; fi

  mapfile -t missing < <(lacking "$1")
  ((!${#missing[@]})) ||
    stop_and_list "these are installed but not found. An older copy, or \$CXX, may be hiding them:" "${missing[@]}"
}
