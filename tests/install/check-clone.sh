#!/usr/bin/env bash
# usage: check-clone.sh DIRECTORY PREFIX
# Builds the last commit from its git URL in two ways. One is installed under PREFIX, into
# DIRECTORY/staged; the other is a subproject of another project, whose programs are then run.
set -euo pipefail

work=$1 prefix=$2 url=file://$PWD

git clone -q "$url" "$work/clone"
meson setup "$work/clone/build" "$work/clone" -Dtests=false -Dwerror=true \
	--prefix "$prefix" --bindir programs/bin --libdir lib64 --datadir data
meson install -C "$work/clone/build" --quiet --destdir "$work/staged"
rm -rf "$work/clone"

mkdir -p "$work/user/subprojects"
cp tests/install/user/* examples/minimal.c "$work/user"
cat >"$work/user/subprojects/fovea.wrap" <<END
[wrap-git]
url = $url
revision = HEAD

[provide]
dependency_names = fovea, softgl
END
meson setup "$work/user/build" "$work/user" --force-fallback-for fovea,softgl
meson compile -C "$work/user/build"
PATH=$work/staged$prefix/programs/bin:$PATH tests/install/try-libraries.sh "$work/user/build" --built
rm -rf "$work/user"
