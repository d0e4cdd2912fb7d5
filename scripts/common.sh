# What the scripts share: installing packages and building. All of it prints to stderr alone.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

library_packages=(libtbb-dev libabsl-dev libhwy-dev libcli11-dev nlohmann-json3-dev zlib1g-dev
  libzstd-dev libutf8proc-dev)
program_packages=(g++ cmake ninja-build "${library_packages[@]}")
# shellcheck disable=SC2034  # The scripts that source this file use it.
all_packages=("${program_packages[@]}" libgtest-dev libbenchmark-dev libcuckoo-dev libopenmpi-dev
  openmpi-bin python3 python3-matplotlib ccache dpkg-dev file git pkg-config procps)

# ccache then knows a file from any clone, and a compiler from any folder.
export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1 CCACHE_COMPILERCHECK='%compiler% --version'

say() { echo "$*" >&2; }

has() { command -v "$1" >/dev/null; }

is_installed() { [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null) == installed* ]]; }

is_available() { has "$1" || apt-cache show "$1" >/dev/null 2>&1; }

apt_get() {
  local as_root=()
  if ((EUID != 0)); then
    has sudo || { say "That needs root, and there is no sudo. Have those packages installed, and try again."; exit 1; }
    as_root=(sudo)
  fi
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq "$@" </dev/null >&2
}

need_packages() {
  if ! has apt-get; then
    other_system_needs="This is not Debian or Ubuntu. Install your system's equivalents of: $*"
    return
  fi
  local package missing=()
  for package; do is_installed "$package" || missing+=("$package"); done
  ((${#missing[@]} > 0)) || return 0
  say "Installing: ${missing[*]}"
  apt_get update || say "The package lists could not all be updated; trying anyway."
  apt_get install -y --no-install-recommends "${missing[@]}"
}

# Prints the name of one of LLVM's tools, having installed it. Older ones cannot read C++20 well.
# From 22 on, clang-tidy skips system headers, and takes less than half the time.
need_llvm_tool() {
  local version
  has apt-get || { echo "$1"; return; }
  is_available "$1-22" || is_available "$1-19" || apt_get update
  for version in 22 19 20 18 17 16; do
    if is_available "$1-$version"; then
      need_packages "$1-$version"
      echo "$1-$version"
      return
    fi
  done
  say "This needs $1 16 or later."
  exit 1
}

# Prints the name of clang's C++ compiler, having installed it and its sanitizers.
need_clang() {
  local clang
  clang=$(need_llvm_tool clang) || exit
  need_packages "libclang-rt-${clang#clang-}-dev"
  echo "${clang/clang/clang++}"
}

# configure PRESET [CMAKE ARGUMENTS]: shows only warnings and errors.
configure() {
  local is_first=true
  [[ ! -f $root/build/$1/build.ninja ]] || is_first=false
  if has ccache; then export CMAKE_CXX_COMPILER_LAUNCHER=ccache; fi
  # CMake learns the compiler's folders from a compile, which must not be another clone's.
  if ! (cd "$root" && CCACHE_DISABLE=1 cmake --preset "$@" >/dev/null); then
    # Or the next try would keep this compiler, whatever CXX says.
    if $is_first; then rm -f "$root/build/$1/CMakeCache.txt"; fi
    say "${other_system_needs:-}"
    exit 1
  fi
}

# build PRESET [TARGET...]
build() {
  local preset=$1
  shift
  ninja -C "$root/build/$preset" -j "$(nproc)" "$@" </dev/null >&2
}
