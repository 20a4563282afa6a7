# shellcheck shell=bash disable=SC2154 # common.sh is read first
# The pinned sources of a release's libraries. Each file comes from the machine's Debian mirror while Debian has it, and
# after that from its makers.

# Debian's name for the file, its SHA-256, and the makers' address. Two files are Debian's own, and have none: it has
# repacked lua-cjson, and its diff adds the makers' later security fixes to PCRE2.
PINNED_SOURCES=(
  lua5.4_5.4.9.orig.tar.gz 2335b6c582a52654f94612bf10d2f4672805d05329aa6568b1d8cd9e5c6fb8e6
  https://www.lua.org/ftp/lua-5.4.9.tar.gz

  pcre2_10.46.orig.tar.gz 8d28d7f2c3b970c3a4bf3776bcbb5adfc923183ce74bc8df1ebaad8c1985bd07
  https://github.com/PCRE2Project/pcre2/releases/download/pcre2-10.46/pcre2-10.46.tar.gz

  pcre2_10.46-1~deb13u3.diff.gz 28734c85365f431a4494c2efe2cdb42ed432673f962e421826f3c3b7aa76c4cf ''

  xxhash_0.8.3.orig.tar.gz aae608dfe8213dfd05d909a57718ef82f30722c392344583d3f39050c7f29a80
  https://github.com/Cyan4973/xxHash/archive/refs/tags/v0.8.3.tar.gz

  lua-cjson_2.1.0+dfsg.orig.tar.gz 94f1fce36742cf00e99c5071b309b9f71e6e7daf60a7151f7bf4ac0a97259ac4 ''
)

downloads=$tools/downloads

# has_hash FILE HASH: whether that file has been downloaded, and is the pinned one.
has_hash() { sha256sum --check --status <<<"$2  $downloads/$1" 2>/dev/null; }

# download_from_debian FILE HASH: from any version of the package that holds it.
download_from_debian() (
  local package=${1%%_*} part=--tar-only version
  [[ $1 != *.diff.gz ]] || part=--diff-only
  # A suite that cannot be read must not keep the other from being used.
  private_apt "$downloads/apt" deb-src all trixie forky || true
  cd "$downloads" || exit
  for version in $(apt-cache -c apt/apt.conf showsrc "$package" |
    awk -v hash="$2" '$1 == "Version:" { version = $2 } $1 == hash { print version }'); do
    apt-get -qq -c apt/apt.conf source --download-only "$part" "$package=$version" >/dev/null
    has_hash "$1" "$2" && return
  done
  return 1
)

# download_from_address FILE HASH ADDRESS
download_from_address() {
  need curl:curl ca-certificates
  curl --fail --silent --show-error --location --retry 3 --output "$downloads/$1" "$3" && has_hash "$1" "$2"
}

# download_source FILE HASH ADDRESS
download_source() {
  has_hash "$1" "$2" && return
  mkdir -p "$downloads"
  rm -f "$downloads/$1"
  download_from_debian "$1" "$2" && return
  [[ -n $3 ]] && download_from_address "$@" && return
  fail "$1 could not be fetched with the pinned hash. Put a copy in $downloads, or pin its successor."
}

# unpack_sources FOLDER: each library goes into a folder with Debian's name for it.
unpack_sources() {
  local index file folder
  for ((index = 0; index < ${#PINNED_SOURCES[@]}; index += 3)); do
    download_source "${PINNED_SOURCES[@]:index:3}"
    file=${PINNED_SOURCES[index]}
    folder=$1/${file%%_*}
    mkdir -p "$folder"
    case $file in
      *.tar.gz) tar -xf "$downloads/$file" -C "$folder" --strip-components=1 --no-same-owner ;;
      *.diff.gz) gzip -dc "$downloads/$file" | patch --quiet -d "$folder" -p1 ;;
    esac
  done
}
