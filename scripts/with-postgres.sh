#!/usr/bin/env bash
# Runs a command with TRIALBOOK_TEST_POSTGRES_URL naming a throwaway PostgreSQL server, which never syncs.
# It offers TLS, with the self-signed certificate for 127.0.0.1 that TRIALBOOK_TEST_POSTGRES_CERTIFICATE names.
# TRIALBOOK_TEST_PG_CTL is the start of a bash command that stops or starts it.
# After --keep FOLDER, the server has ordinary settings, and its data stays in that folder for the next time.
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

if [ "$1" = --keep ]; then
  mkdir -p "$2"
  folder=$(realpath "$2") is_kept=true fsync=on shutdown=fast
  shift 2
else
  folder=$(mktemp -d /tmp/trialbook-postgres-XXXXXX) is_kept=false fsync=off shutdown=immediate
  trap 'rm -rf "$folder"' EXIT
fi
clean_up() {
  as_server_user "$programs/pg_ctl" --pgdata "$folder/data" --mode "$shutdown" --timeout 600 --silent stop || true
  "$is_kept" || rm -rf "$folder"
}

if [ ! -d "$folder/data" ]; then
  (umask 077 && node -p 'require("node:crypto").randomUUID()' >"$folder/password")
  if [ "$EUID" = 0 ]; then chown nobody "$folder" "$folder/password"; fi
  # Text sorts by language here, as on most servers, and by bytes in the embedded database: the tests must pass on both.
  as_server_user "$programs/initdb" --pgdata "$folder/data" --username postgres --pwfile "$folder/password" \
    --auth scram-sha-256 --encoding UTF8 --locale C --locale-provider icu --icu-locale en-US --no-sync >/dev/null
  # Two roles that the tests of TLS create, each let in only one way.
  rules=$(cat "$folder/data/pg_hba.conf")
  printf '%s\n' 'hostnossl all tls_only all reject' 'hostssl all plain_only all reject' "$rules" >"$folder/data/pg_hba.conf"
fi

export TRIALBOOK_TEST_POSTGRES_CERTIFICATE="$folder/data/server.crt"
if ! said=$(as_server_user openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=trialbook-test \
  -addext subjectAltName=IP:127.0.0.1 -keyout "$folder/data/server.key" -out "$TRIALBOOK_TEST_POSTGRES_CERTIFICATE" 2>&1); then
  echo "$said" >&2
  exit 1
fi

password=$(cat "$folder/password")
port=$(node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(`${s.address().port}`); s.close() })')
control=$(printf '%q ' "$programs/pg_ctl" --pgdata "$folder/data" --log "$folder/log" --silent --wait --timeout 600 \
  --options "-h 127.0.0.1 -p $port -k '' -c fsync=$fsync -c ssl=on")
export TRIALBOOK_TEST_PG_CTL="$(declare -f as_server_user); as_server_user $control"
bash -c "$TRIALBOOK_TEST_PG_CTL start"
trap clean_up EXIT

TRIALBOOK_TEST_POSTGRES_URL="postgres://postgres:$password@127.0.0.1:$port/postgres" "$@"
