"""Forwarded addresses, as real proxies write them."""

from ipaddress import ip_network

import pytest

from saratoga._platform.http.addresses import client_address


@pytest.mark.parametrize(
    ("forwarded", "expected"),
    [
        ("192.0.2.1:4711, 10.0.0.2:80", "192.0.2.1"),
        ("[2001:db8::1]:4711", "2001:db8::/64"),
        ("[2001:db8::1]", "2001:db8::/64"),
        ("2001:db8::1:80", "2001:db8::/64"),
        ("192.0.2.1:http", "10.0.0.1"),
    ],
)
def test_a_port_is_ignored(forwarded, expected):
    assert client_address("10.0.0.1", [forwarded], [ip_network("10.0.0.0/8")]) == expected
