#!/bin/sh
# Gives this copy of EDZ Plotter a menu entry and the .edz file type, for you alone. Run it again after a move.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
share=${XDG_DATA_HOME:-$HOME/.local/share}
entry=applications/edz-plotter.desktop

mkdir -p "$share"
cp -R "$here/share/." "$share"
{
    grep -v '^Exec=' "$here/share/$entry"
    printf 'Exec="%s/plotter" %%F\n' "$here"
} >"$share/$entry"
if command -v update-mime-database >/dev/null; then update-mime-database "$share/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$share/applications"; fi
echo "EDZ Plotter is in your menu."
