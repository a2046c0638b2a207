#!/usr/bin/env bash
# Unpacks Debian's cloud-init and its Python libraries under a prefix, and puts `cloud-init-schema` into its bin/.
# Installing the package would add services that take over the machine's next boot.
set -euo pipefail

root="$1/cloud-init"
downloads=$(mktemp -d)
trap 'rm -r "$downloads"' EXIT

if ! apt-cache show cloud-init >/dev/null 2>&1; then
  if [ "$(id -u)" = 0 ]; then apt-get update -qq; else sudo apt-get update -qq; fi
fi
libraries=$(
  apt-cache depends --recurse --important cloud-init |
    grep -E '^(python3-|libyaml-0)' | grep -v -e ':' -e '^python3-minimal$' | sort -u
)
(cd "$downloads" && apt-get download -qq -o APT::Sandbox::User="$(id -un)" cloud-init $libraries)
mkdir -p "$root" "$1/bin"
for package in "$downloads"/*.deb; do dpkg-deb --extract "$package" "$root"; done

cat > "$1/bin/cloud-init-schema" <<'SCRIPT'
#!/bin/sh
root="$(dirname "$0")/../cloud-init"
export PYTHONPATH="$root/usr/lib/python3/dist-packages" LD_LIBRARY_PATH="$root/usr/lib/$(uname -m)-linux-gnu"
exec /usr/bin/python3 "$root/usr/bin/cloud-init" schema "$@"
SCRIPT
chmod +x "$1/bin/cloud-init-schema"
