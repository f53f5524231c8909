# shellcheck shell=bash
# Set-up that the other scripts share. Source it; it does nothing by itself.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=${BUILD_DIR:-$root/build}
llvm=22
llvm_bin=/usr/lib/llvm-$llvm/bin

# Installs those of the given Debian packages that are missing.
install_packages() {
  local package missing=() sudo=()
  if ! command -v apt-get >/dev/null; then
    echo "This script needs Debian; docs/installing.md has the steps for" \
      "other systems." >&2
    exit 1
  fi
  for package in "$@"; do
    if [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || sudo=(sudo)
  echo "Installing ${missing[*]}"
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-install-recommends "${missing[@]}"
}

install_build_packages() {
  install_packages cmake ninja-build g++ git python3 libgmock-dev zlib1g-dev \
    libzstd-dev "llvm-$llvm-dev" "llvm-$llvm-tools" "clang-$llvm" "lld-$llvm"
}

# Configures the build folder, and builds the given targets.
build_target() {
  CMAKE_GENERATOR=Ninja CC=${CC:-$llvm_bin/clang} CXX=${CXX:-$llvm_bin/clang++} \
    cmake -S "$root" -B "$build" --log-level=WARNING -DBUILD_TESTING=ON \
    -DLLVM_DIR="$("$llvm_bin/llvm-config" --cmakedir)"
  cmake --build "$build" --parallel "$(nproc)" --target "$@"
}
