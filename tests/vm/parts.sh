#!/usr/bin/env bash
# Builds what Debian's amd64 lacks of a Pi, into /parts. base.sh runs it in a copy of the guest.
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive
apt-get update -qq
apt-get install -y -qq --no-install-recommends \
    gcc linux-headers-amd64 linux-source make python3-dev python3-setuptools swig
mkdir /parts

cd /build
tar -xf /usr/src/linux-source-*.tar.xz --wildcards --transform 's,.*/,,' \
    '*/drivers/gpio/gpio-sim.c' '*/drivers/gpio/gpiolib.h' '*/kernel/irq/irq_sim.c'
# irq_sim.c is written to be built in. A module needs a licence, and may not call irq_to_desc.
sed -i 's/irq_to_desc(\(\w*\))/irq_data_to_desc(irq_get_irq_data(\1))/' irq_sim.c
printf '#include <linux/module.h>\nMODULE_LICENSE("GPL");\n' >>irq_sim.c
echo 'obj-m = irq_sim.o gpio-sim.o device_tree.o' >Kbuild
make -C /lib/modules/*/build M="$PWD" modules
cp ./*.ko /parts

# PyPI has no lgpio wheel for Python 3.13. This is packed under the name that Pi OS gives it.
tar -xf lgpio-*.tar.gz
(cd lgpio-*/ && PYPI=1 python3 setup.py build --build-lib /build/deb/usr/lib/python3/dist-packages)
mkdir deb/DEBIAN
cat >deb/DEBIAN/control <<'END'
Package: python3-lgpio
Version: 0.2.2
Architecture: amd64
Maintainer: Upcard's tests
Description: lgpio, built from its source on PyPI
END
dpkg-deb --build deb /parts/python3-lgpio.deb
