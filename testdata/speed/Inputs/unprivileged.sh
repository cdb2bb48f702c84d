#!/bin/sh
# unprivileged.sh COMMAND...: runs COMMAND so that even root obeys permissions.

if [ "$(id -u)" -eq 0 ]; then
  exec setpriv --bounding-set=-dac_override --inh-caps=-dac_override "$@"
fi
exec "$@"
