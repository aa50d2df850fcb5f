import socket

import ifaddr
import pytest

from upcard.runtime.pairing import address_for_phones


@pytest.mark.parametrize(
    ("names", "address"),
    [("lo docker0 eth0 wlan0", "192.168.1.9"), ("lo docker0 eth0", "10.0.0.9"), ("lo", "pi.local")],
)
def test_phones_are_given_the_wifi_address_first(monkeypatch, names, address):
    ips = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "10.0.0.9", "wlan0": "192.168.1.9"}
    adapters = [
        ifaddr.Adapter(
            name, name, [ifaddr.IP(("fe80::1", 0, 0), 64, name), ifaddr.IP(ips[name], 24, name)]
        )
        for name in names.split()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(socket, "gethostname", lambda: "Pi.lan")
    assert address_for_phones("0.0.0.0", 8021) == f"{address}:8021"
