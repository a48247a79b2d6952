import pytest
from gpiozero.pins.mock import MockPin


@pytest.fixture
def outputs(monkeypatch):
    """Gives the number of every pin that is ever made an output."""

    def watched(pin, function):
        if function == "output":
            made.add(int(pin.info.name.removeprefix("GPIO")))
        set_function(pin, function)

    made = set()
    set_function = MockPin._set_function
    monkeypatch.setattr(MockPin, "_set_function", watched)
    return made
