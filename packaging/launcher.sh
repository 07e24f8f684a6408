#!/bin/sh
# Starts a Scopelens that carries its own libraries. They were built to look for their data in the
# conda environment, which is not there.
home=$(dirname "$(readlink -f "$0")")/../libexec/scopelens
export FONTCONFIG_FILE="${FONTCONFIG_FILE:-$home/fonts/fonts.conf}"
export XKB_CONFIG_ROOT="${XKB_CONFIG_ROOT:-/usr/share/X11/xkb}"
export XLOCALEDIR="${XLOCALEDIR:-/usr/share/X11/locale}"
# Plugins of another Qt would not fit this one.
unset QT_PLUGIN_PATH QT_QPA_PLATFORM_PLUGIN_PATH
exec "$home/scopelens" "$@"
