"""MEGS, as the importer and the commands see it."""

from rules.engine.core.json_files import KeyFields
from rules.engine.core.report import Imported
from rules.engine.core.words import counted
from rules.engine.forecast.playbook import AnyPlaybook
from rules.engine.megs import text as stat_blocks
from rules.engine.megs.methods import MegsOptions
from rules.engine.megs.sheet.block import StatBlock
from rules.engine.megs.sheet.blockfile import check_block
from rules.engine.megs.sheet.values import initiative_of
from rules.formats.plugin import FilePlugin, GameCommand, ImportSettings, SheetSummary

_KEY_FIELDS = KeyFields(plain={"format", "kind", "method"})


class MegsFiles(FilePlugin[StatBlock]):
    key = "megs"
    commands = {"megs": GameCommand("exact odds of one MEGS action", "rules.systems.megs.commands.odds")}
    block_name = "MEGS"
    block_stats = "MEGS attributes"
    block_example = "DEX 7, STR 4, BODY 5, WILL 6"

    def read_file(self, parsed: object, catalogue: None) -> Imported[StatBlock]:
        block = check_block(_KEY_FIELDS.lower_case(parsed))
        return Imported("MEGS character file", block, [], converted=False)

    def is_stat_block(self, text: str) -> bool:
        return stat_blocks.looks_like(text)

    def read_stat_block(self, text: str, name: str, settings: ImportSettings) -> Imported[StatBlock]:
        return stat_blocks.read(text, name)

    def summary(self, document: StatBlock, settings: ImportSettings) -> SheetSummary:
        parts = {
            "name": document.name,
            **{saved.id: saved.name for saved in (*document.attacks, *document.defenses)},
            **{key: f"{name} {aps}" for key, (name, aps) in document.traits().items()},
            "initiative": f"Initiative {initiative_of(document).total}",
            "hero_points": counted(document.hero_points, "Hero Point"),
        }
        return SheetSummary(parts, [*document.stats, *(item.id for item in document.all_items())])

    def playbook(self) -> AnyPlaybook:
        from rules.engine.megs.tactics import MEGS_PLAYBOOK  # only a forecast waits for it to load

        return MEGS_PLAYBOOK

    def fight_rules(self, first: StatBlock) -> MegsOptions:
        return first.campaign or MegsOptions()

    def fight_sheet(self, document: StatBlock, first: StatBlock, catalogue: None) -> StatBlock:
        return document.for_a_fight()
