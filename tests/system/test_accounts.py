"""Signing in and out, across two processes on a Redis Cluster."""

from saratoga.client import Client
from tests.support.cluster import primaries, settle
from tests.support.credentials import ORIGIN, add_passkey, make_code, use_code
from tests.support.people import GAME, Person, refused
from tests.support.processes import ServerProcess
from tests.system.rig import QUICK, stock_pools


async def test_a_sign_in_on_one_process_is_ended_by_another(stack, shared_cluster):
    settle(shared_cluster)
    for node in primaries(shared_cluster):
        node.client.flushall()
    stock_pools(shared_cluster)
    one, two = (
        stack.enter_context(ServerProcess(shared_cluster.url, *QUICK, "--public-url", ORIGIN)).url
        for _ in range(2)
    )
    ada = await Person.at(one)
    passkey, code = await add_passkey(ada), (await make_code(ada))["code"]
    proof = passkey.proof(await Client(one).request("POST", "/api/sign-in/challenge"))
    other = Client(two, (await Client(two).request("POST", "/api/sign-in/passkey", proof))["token"])
    assert (await use_code(two, code))["id"] == ada.id
    async with other.join(await ada.create_race(GAME)) as seat:
        await ada.sign_out_elsewhere()
        assert (await refused(seat.finished())).code == "bad_token"
    assert (await refused(use_code(two, code))).code == "not_found"
    assert (await ada.via(two).get("/api/me"))["id"] == ada.id
