"""The account that is kept while a stat block of either system is read."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from rules.engine.core.refusal import Unreadable
from rules.engine.core.report import ReportLine, ReportLineDraft
from rules.engine.core.stat_blocks.lines import MASKS, MAX_LINES, BlockLine, Quotes

NOT_UNDERSTOOD = "It was not understood, and is kept in the notes."
NOT_READ = "It stands under {}, so it is kept as words and does nothing. If it is a {}, add it on the sheet."
_COULD_BE_A_NAME = re.compile(r"[^:]{1,20}|[^:]{1,60}[^:.!?]")
_MORE_THAN_A_NAME = re.compile(r":|\w{5}\.(?: |$)|\b\d+ ?d6?\b", re.IGNORECASE)  # a label, a sentence or dice
NAME_LABELS = "name, character, hero, character name, hero name, villain name, code name"


class BlockReader:
    """What the readers of both systems share: the name, the stories, and an account of each line."""

    def __init__(self) -> None:
        self.quotes = Quotes()
        self.name = ""
        self.named: ReportLineDraft | None = None
        self.name_is_labelled = False
        self.stat_lines: dict[str, int] = {}
        self.repeats: dict[str, BlockLine] = {}
        self.stories: dict[str, list[str]] = {}
        self.accounts: list[ReportLineDraft] = []

    def account(self, piece: BlockLine, section: str, words: str = "") -> ReportLineDraft:
        if len(self.accounts) >= MAX_LINES:
            raise Unreadable(f"The text is too long. A stat block has at most {MAX_LINES:,} entries.")
        entry = self.quotes.shown(words) or piece.raw
        self.accounts.append(ReportLineDraft(str(piece.number), section, entry, plainly="As typed."))
        return self.accounts[-1]

    def take_name(self, piece: BlockLine, words: str) -> None:
        """With no label, the first line is the name, unless it stands apart above another, as a title."""
        earlier, labelled = self.named, piece.heading == "name"
        if earlier and not labelled:
            if self.name_is_labelled or not _COULD_BE_A_NAME.fullmatch(words.strip(" :,-=")):
                self.not_understood(piece, words)
                return
            if int(self.accounts[-1].id) >= piece.number - 1:
                self.not_understood(piece, words)
                earlier.doubt(_or_else(self.accounts[-1]))
                return
        self.name = self.quotes.own(words.strip(" :,-=")) or self.name
        self.named, self.name_is_labelled = self.account(piece, "Name", words.strip(" :,")), labelled
        self.named.plainly = "The name."
        self.named.items.append("name")
        if _MORE_THAN_A_NAME.search(words.strip(" :,-=.")):
            self.named.doubt("All of this was taken for the name, and it reads like more. Check it.")
        if earlier:
            earlier.items, earlier.rules, earlier.doubts = [], [], []
            self.give_up(earlier, "It was taken for a title, and is kept in the notes.")
            if not labelled:
                self.named.doubt(_or_else(earlier))

    def names_them(self, before: str) -> bool:
        """Whether the words before the first stat, on its line, may be the name."""
        if self.stat_lines or not re.search(rf"[^\W\d]|[{MASKS}]", before):
            return False
        return not self.name or bool(re.fullmatch(r"\D+[:,-]\s*", before))

    def take_stat(self, key: str, piece: BlockLine) -> None:
        if key in self.stat_lines:
            where = f"on lines {self.stat_lines[key]} and {piece.number}"
            raise Unreadable(f"{key.upper()} is given twice, {where}. Import one character at a time.")
        self.stat_lines[key] = piece.number

    def note_repeats(self, keys: Iterable[str], piece: BlockLine, most: int) -> None:
        """Notes stats given again. A few may be boosts or gear; more than `most` are another character."""
        for key in keys:
            if key in self.stat_lines:
                self.repeats.setdefault(key, piece)
                if len(self.repeats) > most:
                    self.take_stat(*next(iter(self.repeats.items())))

    def tell(self, story: str, piece: BlockLine, words: str) -> ReportLineDraft:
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

    def not_understood(self, piece: BlockLine, words: str = "", reason: str = NOT_UNDERSTOOD) -> None:
        self.give_up(self.account(piece, "Not understood", words), reason)

    def give_up(self, account: ReportLineDraft, reason: str = NOT_UNDERSTOOD) -> None:
        account.section, account.basis = "Not understood", "custom"
        account.doubt(reason)
        self.stories.setdefault("notes", []).append(account.entry)

    def missing(self, key: str, usual: str) -> None:
        account = ReportLineDraft("", "Stats", f"No {key.upper()}", items=[key])
        account.doubt(f"The text does not give {key.upper()}, so it is an ordinary person’s {usual}.")
        self.accounts.append(account)

    def story(self, story: str) -> str:
        return "\n".join(self.stories.get(story, ()))

    def report(self) -> list[ReportLine]:
        return [account.line() for account in self.accounts]


def _or_else(other: ReportLineDraft) -> str:
    return f"The name may be “{other.entry}” instead. Check it."


def on_another_sheet(line: ReportLine, name: str) -> ReportLine:
    return replace(line, section=name, items=())
