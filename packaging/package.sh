#!/bin/sh
# package.sh INSTALLED-PREFIX FOLDER: makes the tarball and the .deb. `./dev package` calls it.
set -eu

version=$("$1/bin/crosslane" --version | cut -d ' ' -f 2)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Its vendor file names the place where it was installed. `doctor` says how to mend that.
sed -i "s|^$1|/opt/crosslane|" "$1/etc/OpenCL/vendors/crosslane.icd"
tar -c -I 'xz -3 -T0' -f "$2/crosslane-$version-linux-x86_64.tar.xz" --owner 0 --group 0 -C "$1" \
  --transform "s,^\.,crosslane-$version,S" .

# The vendor file stays out of /etc, so that no other program gets a new OpenCL platform unasked.
mkdir -p "$work/DEBIAN" "$work/opt"
chmod 755 "$work"
cp -a "$1" "$work/opt/crosslane"
for file in bin/crosslane share/man/man1/crosslane.1 share/bash-completion/completions/crosslane \
  share/doc/crosslane; do
  mkdir -p "$work/usr/$(dirname "$file")"
  ln -s "/opt/crosslane/$file" "$work/usr/$file"
done
mkdir -p "$work/usr/lib/cmake/Crosslane" "$work/usr/lib/pkgconfig"
for file in "$1"/lib/cmake/Crosslane/*; do
  echo "include(/opt/crosslane${file#"$1"})" >"$work/usr${file#"$1"}"
done
sed 's|^prefix=.*|prefix=/opt/crosslane|' "$1/lib/pkgconfig/crosslane.pc" >"$work/usr/lib/pkgconfig/crosslane.pc"
cat >"$work/DEBIAN/control" <<END
Package: crosslane
Version: $version
Architecture: amd64
Maintainer: The Crosslane project
Section: devel
Priority: optional
Installed-Size: $(du -sk "$work" | cut -f 1)
Depends: g++, libc6 (>= $(getconf GNU_LIBC_VERSION | cut -d ' ' -f 2)), libzstd1, zlib1g
Recommends: libopenblas0, make, pkgconf
Suggests: gdb
Description: runs CUDA, HIP, OpenCL, Metal, TT-Metalium and MN-Core programs
 It builds unmodified programs for the CPU or an NVIDIA GPU, and has a checker,
 a debugger and a profiler for their kernels.
END
dpkg-deb --root-owner-group -Zxz -z3 --build "$work" "$2/crosslane_${version}_amd64.deb" >/dev/null
