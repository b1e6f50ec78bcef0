#!/bin/sh
# A Hermes 0.18 that costs next to nothing, so that what is measured is its caller.
case "$*" in
  --version) echo "Hermes Agent v0.18.2" ;;
  "chat --help") echo "usage: hermes chat" ;;
  *)
    # Our caller's other children are its helpers.
    [ -e "$HOME/census" ] && { echo "$$ $PPID"; PATH=/bin:/usr/bin ps -A -o pid= -o ppid= -o rss=; } > "$HOME/census"
    while [ -e "$HOME/hold" ]; do sleep 1; done
    echo "An instant answer."
    echo "session_id: 20260101_000000_$$" >&2
    ;;
esac
