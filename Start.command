#!/bin/sh
# Double-click this on a Mac. It installs united-xl in this folder if need be, and opens its menu.

fail() {
  printf '%s\n' "$@" '' 'Press Enter to close.'
  read -r _
  exit 1
}

is_recent() {
  "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' </dev/null >/dev/null 2>&1
}

find_python() {
  set -- python3 python3.15 python3.14 python3.13 python3.12 python3.11
  stub=
  if [ "$(uname)" = Darwin ]; then
    stub=/usr/bin/python3 # too old, and running it asks to install Apple's developer tools
    set -- "$@" /Library/Frameworks/Python.framework/Versions/3.*/bin/python3 \
      /opt/homebrew/bin/python3 /usr/local/bin/python3
  fi
  for name; do
    python=$(command -v "$name") && [ "$python" != "$stub" ] && is_recent "$python" && return
  done
  return 1
}

main() {
  case $0 in */*) CDPATH='' cd -- "${0%/*}/" || fail 'This folder cannot be opened.' ;; esac
  [ -f united_xl/cli/launch.py ] || fail \
    'The rest of united-xl is not beside this file. If it is still in a zip,' \
    'unpack the whole zip, and double-click Start.command in the new folder.'
  find_python || fail \
    'United-xl needs Python 3.11 or later, which is free.' \
    'Install it from https://www.python.org/downloads/' \
    'and then double-click Start.command again.'
  "$python" -I united_xl/cli/launch.py || fail
  exit 0 # here, because an upgrade may have replaced this file meanwhile
}

main
