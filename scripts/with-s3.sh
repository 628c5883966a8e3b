#!/usr/bin/env bash
# Runs a command with TRIALBOOK_TEST_S3_URL naming a throwaway SeaweedFS, with its keys as user and password.
set -euo pipefail

if ! weed=$(command -v weed); then
  programs=${XDG_CACHE_HOME:-$HOME/.cache}/trialbook-seaweedfs
  weed=$programs/bin/weed
  [ -x "$weed" ] || micromamba create --yes --quiet --prefix "$programs" --override-channels --channel conda-forge seaweedfs >&2
fi

folder=$(mktemp -d /tmp/trialbook-s3-XXXXXX)
secret=$(node -p 'require("node:crypto").randomUUID()')
read -r master master_grpc volume volume_grpc filer filer_grpc s3 s3_grpc <<<"$(node -e '
  const servers = Array.from({ length: 8 }, () => net.createServer().listen(0, "127.0.0.1"))
  Promise.all(servers.map((server) => events.once(server, "listening"))).then(() => {
    console.log(servers.map((server) => server.address().port).join(" "))
    process.exit()
  })')"

# Without an identity, SeaweedFS would let every request in unsigned.
cat >"$folder/s3.json" <<JSON
{ "identities": [{ "name": "test", "actions": ["Admin"], "credentials": [{ "accessKey": "test", "secretKey": "$secret" }] }] }
JSON

(cd "$folder" && exec "$weed" server -dir=. -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false \
  -master.port="$master" -master.port.grpc="$master_grpc" -master.volumeSizeLimitMB=1024 \
  -volume.port="$volume" -volume.port.grpc="$volume_grpc" -volume.max=200 \
  -filer.port="$filer" -filer.port.grpc="$filer_grpc" -filer.localSocket=filer.sock \
  -s3 -s3.config=s3.json -s3.port="$s3" -s3.port.grpc="$s3_grpc" -s3.port.iceberg=0 -s3.localSocket=s3.sock) >"$folder/log" 2>&1 &
server=$!
clean_up() {
  kill -KILL "$server" || true
  wait "$server" 2>/dev/null || true
  rm -rf "$folder"
}
trap clean_up EXIT

tries=0
until (: <"/dev/tcp/127.0.0.1/$s3") 2>/dev/null; do
  if ! kill -0 "$server" || ((++tries > 300)); then
    tail "$folder/log" >&2
    exit 1
  fi
  sleep 0.2
done

TRIALBOOK_TEST_S3_URL="http://test:$secret@127.0.0.1:$s3" "$@"
