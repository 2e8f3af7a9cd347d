"""The window's ways into a room that has closed, or that is not the one the player meant."""

from tests.core.protocol.test_names import FROM_PHONES


def make_locked_room(window, name="club"):
    return window.press("A", "C").type(name).press("Tab").type("sesame").press("Enter").wait(0.3)


def test_a_room_that_closes_during_the_question_for_its_password_is_not_made_again(open_client):
    ada, bob = open_client("Ada"), open_client("Bob")
    make_locked_room(ada)
    assert bob.wait(0.3).press("J").shows("has a password")
    ada.client.leave()
    assert bob.wait(0.3).type("guess").press("Enter").shows("That room has closed.")
    assert not bob.wait(0.3).player.session.lobby.rooms


def test_a_room_that_closes_as_it_is_chosen_is_not_made_again_without_its_password(open_client):
    ada, bob = open_client("Ada"), open_client("Bob")
    make_locked_room(ada)
    bob.wait(0.3)
    ada.client.leave()
    bob.client.join("club")
    assert bob.wait(0.1).shows("That room has closed.")


def test_whatever_a_phone_types_can_be_typed_a_character_at_a_time(open_room):
    ada, bob = open_room()
    line = " ".join(FROM_PHONES).replace("\u200b", "")
    ada.press("T")
    for character in line:
        ada.type(character)
    ada.press("Enter")
    assert [said.text for said in bob.wait(0.1).player.session.chat] == [line]


def test_making_a_room_never_leads_into_someone_elses(open_client):
    ada, bob = open_client("Ada"), open_client("Bob")
    ada.client.join("Club")
    assert make_locked_room(bob.wait(0.1), "club").shows("There is already a room of that name.")
    assert bob.player.session.room is None
