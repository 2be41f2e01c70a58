import pytest

from tests.guards.servers import HASTY, PASSPHRASE, PUBLIC, Guarded, elsewhere


@pytest.fixture(scope="package")
def guarded(tmp_path_factory):
    """A home server with a passphrase."""
    with Guarded(tmp_path_factory.mktemp("guarded"), more=["--passphrase", PASSPHRASE]) as running:
        yield running


@pytest.fixture(scope="package")
def hasty(tmp_path_factory):
    """A public one with short deadlines and small caps. Its passphrase comes from the environment."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CARDNIGHT_PASSPHRASE", PASSPHRASE)
        running = Guarded(tmp_path_factory.mktemp("hasty"), HASTY, more=["--public-url", PUBLIC])
    running.http.headers.update(elsewhere())
    with running:
        yield running
