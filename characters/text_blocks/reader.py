"""The account that is kept while a stat block of either system is read."""

from msgspec.structs import replace

from characters.text_blocks.lines import MAX_LINES, Piece, Quotes
from rules.engine.conversion.report import Account, Line
from rules.engine.refusal import Unreadable

NOT_UNDERSTOOD = "It was not understood, and is kept in the notes."


class Reading:
    """What the readers of both systems share: the name, the stories, and an account of each line."""

    def __init__(self) -> None:
        self.quotes = Quotes()
        self.name = ""
        self.stat_lines: dict[str, int] = {}
        self.stories: dict[str, list[str]] = {}
        self.accounts: list[Account] = []

    def account(self, piece: Piece, section: str, words: str = "") -> Account:
        if len(self.accounts) >= MAX_LINES:
            raise Unreadable(f"The text is too long. A stat block has at most {MAX_LINES:,} entries.")
        entry = self.quotes.shown(words) or piece.raw
        self.accounts.append(Account(str(piece.number), section, entry, plainly="As typed."))
        return self.accounts[-1]

    def take_name(self, piece: Piece, words: str) -> None:
        self.name = self.quotes.own(words.strip(" :,-=")) or self.name
        account = self.account(piece, "Name", words.strip(" :,"))
        account.by_rule("The name.")
        account.items.append("name")

    def take_stat(self, key: str, piece: Piece) -> None:
        if key in self.stat_lines:
            where = f"on lines {self.stat_lines[key]} and {piece.number}"
            raise Unreadable(f"{key.upper()} is given twice, {where}. Import one character at a time.")
        self.stat_lines[key] = piece.number

    def tell(self, story: str, piece: Piece, words: str) -> Account:
        """Adds a line to the background, the notes or the like. A run of lines is one entry."""
        self.stories.setdefault(story, []).append(words)
        last = self.accounts[-1] if self.accounts else None
        if last and last.items == [story] and piece.verbatim:
            last.entry += f"\n{words}"
            return last
        account = self.account(piece, "Story")
        account.entry = words
        account.by_rule(f"Kept under {story.capitalize()}.")
        account.items.append(story)
        return account

    def not_understood(self, piece: Piece, words: str = "", reason: str = NOT_UNDERSTOOD) -> None:
        self.give_up(self.account(piece, "Not understood", words), reason)

    def give_up(self, account: Account, reason: str = NOT_UNDERSTOOD) -> None:
        account.section, account.basis = "Not understood", "custom"
        account.doubt(reason)
        self.stories.setdefault("notes", []).append(account.entry)

    def missing(self, key: str, usual: str) -> None:
        account = Account("", "Stats", f"No {key.upper()}", items=[key])
        account.doubt(f"The text does not give {key.upper()}, so it is an ordinary person’s {usual}.")
        self.accounts.append(account)

    def story(self, story: str) -> str:
        return "\n".join(self.stories.get(story, ()))

    def report(self) -> list[Line]:
        return [account.line() for account in self.accounts]


def on_another_sheet(line: Line, name: str) -> Line:
    return replace(line, section=name, items=())
