#!/usr/bin/env bash
# Runs a command with TRIALBOOK_TEST_SMALL_DISK naming a small disk in memory, which only that command can see.
# Where mounting is not permitted, it runs the command without one.
set -euo pipefail

disk=$(mktemp -d /tmp/trialbook-disk-XXXXXX)
trap 'rmdir "$disk"' EXIT

with_disk() {
  unshare --mount sh -c 'mount -t tmpfs -o size=256m tmpfs "$0" && exec "$@"' "$disk" "$@"
}

if with_disk true 2>/dev/null; then TRIALBOOK_TEST_SMALL_DISK="$disk" with_disk "$@"; else "$@"; fi
