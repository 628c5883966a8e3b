#!/usr/bin/env bash
# Runs a command with TRIALBOOK_TEST_POSTGRES_URL naming a throwaway PostgreSQL server.
set -euo pipefail

find_initdb() {
  command -v initdb || compgen -G '/usr/lib/postgresql/*/bin/initdb' | sort -V | tail -n 1
}

as_root() {
  if [ "$EUID" = 0 ]; then "$@"; else sudo "$@"; fi
}

# PostgreSQL refuses to run as root.
as_server_user() {
  if [ "$EUID" = 0 ]; then (cd / && runuser -u nobody -- "$@"); else "$@"; fi
}

if ! find_initdb >/dev/null; then
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends postgresql
fi
programs=$(dirname "$(find_initdb)")

folder=$(mktemp -d /tmp/trialbook-postgres-XXXXXX)
clean_up() {
  as_server_user "$programs/pg_ctl" --pgdata "$folder/data" --mode immediate --silent stop || true
  rm -rf "$folder"
}
trap clean_up EXIT

password=$(node -p 'require("node:crypto").randomUUID()')
port=$(node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(`${s.address().port}`); s.close() })')
echo "$password" >"$folder/password"
if [ "$EUID" = 0 ]; then chown -R nobody "$folder"; fi

# Text sorts by language here, as on most servers, and by bytes in the embedded database: the tests must pass on both.
as_server_user "$programs/initdb" --pgdata "$folder/data" --username postgres --pwfile "$folder/password" \
  --auth scram-sha-256 --encoding UTF8 --locale C --locale-provider icu --icu-locale en-US --no-sync >/dev/null
as_server_user "$programs/pg_ctl" --pgdata "$folder/data" --log "$folder/log" --silent --wait \
  --options "-h 127.0.0.1 -p $port -k $folder -c fsync=off" start

TRIALBOOK_TEST_POSTGRES_URL="postgres://postgres:$password@127.0.0.1:$port/postgres" "$@"
