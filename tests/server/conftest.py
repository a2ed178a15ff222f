from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager

import pytest

from tabletop_widgets.session.room.session import RoomSession


@pytest.fixture
def returning(monkeypatch):
    """A guest's page reconnects just before their room is read back from its file."""

    @contextmanager
    def returning(guest):
        reopen, tries = RoomSession.reopen, []

        def slowly(*arguments):
            tries.append(pages.submit(guest.connect))
            wait(tries, timeout=0.5)  # it should be kept waiting
            reopen(*arguments)

        monkeypatch.setattr(RoomSession, "reopen", slowly)
        with ThreadPoolExecutor() as pages:
            yield
        (attempt,) = tries
        attempt.result()

    return returning
