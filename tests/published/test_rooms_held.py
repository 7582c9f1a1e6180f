import pytest

from tournament.published import rooms


@pytest.mark.django_db(transaction=True)
def test_every_room_in_use_is_kept_and_idle_ones_only_up_to_the_limit(night, monkeypatch):
    monkeypatch.setattr(rooms, "MOST_ROOMS", 2)
    monkeypatch.setattr(rooms, "IN_USE_SECONDS", 600)
    rooms.forget()
    events = [night().event for _ in range(4)]
    first = [rooms.current(event) for event in events]
    assert all(rooms.current(event) is room for event, room in zip(events, first, strict=True))

    monkeypatch.setattr(rooms, "IN_USE_SECONDS", 0)
    assert rooms.current(events[2]) is first[2]
    assert rooms.current(events[3]) is first[3]
    assert rooms.current(events[0]) is not first[0]
