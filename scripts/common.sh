# shellcheck shell=bash
# What the scripts beside this file share. Set-up messages go to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)

# Packages by their Debian names. PACKAGE:COMMAND is content with that command from any source.
build_packages=(
  g++:g++ cmake:cmake ninja-build:ninja libcli11-dev libeigen3-dev libfmt-dev
  libglfw3-dev libglm-dev libgl-dev libegl-dev libspdlog-dev nlohmann-json3-dev zlib1g-dev
  libegl1 libegl-mesa0 libgl1-mesa-dri libopenmpi-dev:mpicc openmpi-bin:mpirun
)
# shellcheck disable=SC2034 # for the scripts that read this file
test_packages=("${build_packages[@]}" ccache:ccache libgmock-dev librapidcheck-dev xvfb:xvfb-run xauth:xauth
  mesa-vulkan-drivers pybind11-dev python3-dev python3-matplotlib python3-numpy python3-pytest)
# shellcheck disable=SC2034
clang_packages=(clang:clang++ libomp-dev libclang-rt-dev)

# The one that those packages, or those of environment.yml, are for.
in_conda_environment() { [[ -d ${CONDA_PREFIX:-/nowhere}/include/GLFW ]]; }
python=/usr/bin/python3
if in_conda_environment; then
  # shellcheck disable=SC2034
  python=$CONDA_PREFIX/bin/python3
  # Its EGL finds the system's drivers, but not its own Mesa.
  : "${__EGL_VENDOR_LIBRARY_DIRS:=/etc/glvnd/egl_vendor.d:/usr/share/glvnd/egl_vendor.d:$CONDA_PREFIX/share/glvnd/egl_vendor.d}"
  export __EGL_VENDOR_LIBRARY_DIRS
fi

say() { echo "wilsoncg: $*" >&2; }

# Prints those of the given packages that are not known to be installed.
missing_packages() {
  local installed entry
  installed=$(dpkg-query --show --showformat='${Package} ${db:Status-Status}\n' "${@%:*}" \
    2>/dev/null || true)
  for entry; do
    [[ $entry == *:* ]] && command -v "${entry#*:}" >/dev/null && continue
    [[ $'\n'$installed == *$'\n'"${entry%:*} installed"* ]] || echo "${entry%:*}"
  done
}

apt_get() {
  local sudo=()
  ((EUID == 0)) || sudo=(sudo)
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=120 "$@" \
    </dev/null >&2
}

# Installs what is missing, or else names it. Either way the caller goes on, since CMake may find
# copies that no package manager knows.
install_packages() {
  local missing
  in_conda_environment && return 0
  missing=$(missing_packages "$@" | tr '\n' ' ')
  [[ $missing ]] || return 0
  if ! command -v apt-get >/dev/null; then
    [[ -x $root/build/wilsoncg && $0 == */run ]] ||
      say "this needs your system's packages for what Debian calls: $missing"
    return 0
  fi
  if ((EUID == 0)) || command -v sudo >/dev/null; then
    say "installing $missing"
    # One unreachable repository fails the update, yet the others may have all that is needed.
    apt_get update || true
    # shellcheck disable=SC2086 # a word for each package
    apt_get install --yes --no-install-recommends --no-remove $missing && return 0
  fi
  say "could not install packages; as root, run: apt-get update && apt-get install $missing"
}

# build FOLDER TARGET [CMAKE_OPTION...]: brings TARGET up to date, silently if it already is.
build() (
  local folder=$root/$1 target=$2 options
  read -ra options <<<"${CMAKE_ARGS:-}"
  set -- "${@:3}" ${options[@]+"${options[@]}"}
  exec </dev/null >&2
  mkdir -p "$folder"
  # Several runs may start at once.
  if command -v flock >/dev/null; then
    exec 9<"$folder"
    flock 9
  fi
  # A folder that came along with a copied checkout would go on building the original.
  if ! grep -qsxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$folder/CMakeCache.txt"; then
    rm -f "$folder/CMakeCache.txt" "$folder/cmake_install.cmake"
  fi
  if (($#)) || [[ ! -f $folder/cmake_install.cmake ]]; then
    CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$folder" --log-level=WARNING "$@"
  fi
  cmake --build "$folder" --target "$target" |
    { grep --line-buffered -vE 'Re-checking globbed|^ninja: no work to do' || true; }
)

leave_out_slow_cases() {
  GTEST_FILTER=-$(paste -s -d : "$root/tests/slow_cases")
  export GTEST_FILTER PYTEST_ADDOPTS='-m "not slow"'
}

# run_tests FOLDER [CTEST_OPTION...]: runs the tests, then counts their cases on standard output.
run_tests() {
  local status=0
  ctest --test-dir "$root/$1" --output-on-failure --no-tests=error \
    --parallel "$(getconf _NPROCESSORS_ONLN)" "${@:2}" || status=$?
  count_cases "$1"
  return "$status"
}

# Of the last run in a build folder. A case that began and never ended, as in a crash, has failed.
count_cases() {
  awk '/^\[ RUN +\]/ { begun++ }
       /\[ +OK \] / { passed++ }
       /\[ +SKIPPED \] .* ms\)$/ { skipped++; print "skipped: " $4 }
       /\.py::.* (PASSED|FAILED|ERROR|SKIPPED)/ { begun++ }
       /\.py::.* PASSED/ { passed++ }
       /\.py::.* SKIPPED/ { skipped++; print "skipped: " $1 }
       END { printf "%d passed, %d failed, %d skipped\n", passed, begun - passed - skipped, skipped }' \
    "$root/$1/Testing/Temporary/LastTest.log"
}
