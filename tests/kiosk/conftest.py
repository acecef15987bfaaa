import pytest


@pytest.fixture
def saloon(data):
    from tests.kiosk.saloon import Saloon

    with Saloon(data) as opened:
        yield opened
