from games.models import Table


def test_the_invitation_says_who_can_sit_down(as_ada, table):
    words = {"open": "no sign-up", "registered": "Only registered", "locked": "is locked"}
    for entry in Table.Entry.values:
        Table.objects.update(entry=entry)
        page = as_ada.get(f"/tables/{table.pk}/invite/").text
        assert [key for key, said in words.items() if said in page] == [entry]
