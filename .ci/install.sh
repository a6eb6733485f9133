# shellcheck shell=bash
# How the other scripts get their tools. They need Debian's apt, and micromamba.

# `from_debian "PROGRAM..." PACKAGE...` installs the packages, unless all the programs are there already.
from_debian() {
  local programs sudo=()
  read -ra programs <<<"$1"
  shift
  type "${programs[@]}" >/dev/null 2>&1 && return
  [ "$EUID" = 0 ] || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# `from_conda_forge NAME PACKAGE...` puts the packages' programs in target/NAME/bin, and again if the list has changed.
from_conda_forge() {
  local folder=$PWD/target/$1
  shift
  [ "$(cat "$folder/packages" 2>/dev/null)" = "$*" ] && return
  rm -rf "$folder"
  micromamba create -y -q -p "$folder" -c conda-forge "$@"
  echo "$*" >"$folder/packages"
}
