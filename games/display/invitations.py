from games.models import Table

_INVITED: dict[str, str] = {
    Table.Entry.OPEN: "Anyone who has it can watch or take a free seat, with no sign-up.",
    Table.Entry.REGISTERED: "Anyone who has it can watch. Only registered players can sit down.",
    Table.Entry.LOCKED: "Anyone who has it can watch. Nobody can sit while the table is locked.",
}


def who_is_invited(entry: str) -> str:
    return _INVITED[entry]
