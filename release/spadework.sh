#!/bin/sh
# Starts the app on macOS and Linux. With no arguments it opens the window; with any, it runs that command.

here=$(readlink -f "$0" 2>/dev/null) || here=$0
here=$(cd "$(dirname "$here")" && pwd)
if [ -d "$here/../Resources/app" ]; then
  here=$here/../Resources
  caches=$HOME/Library/Caches
else
  caches=${XDG_CACHE_HOME:-$HOME/.cache}
fi
python=$here/python-$(uname -m)
if [ ! -d "$python" ]; then
  echo "This build of Spadework does not run on $(uname -m)." >&2
  exit 1
fi

# The Finder adds -psn_... when it opens an app for the first time.
case ${1-} in "" | -psn_*) set -- window ;; esac

unset PYTHONHOME PYTHONPATH PYTHONDONTWRITEBYTECODE
# The app's own folder may be read-only.
export PYTHONPYCACHEPREFIX="$caches/Spadework/@VERSION@"
export TCL_LIBRARY="$python/lib/tcl8.6" TK_LIBRARY="$python/lib/tk8.6"
exec "$python/bin/python@PYTHON@" -s -P -m tournament "$@"
