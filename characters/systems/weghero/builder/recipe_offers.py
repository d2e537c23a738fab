"""Ready-made powers and packages in the builder: what one would come to for this hero, and adding it."""

from characters.editing.state import EditorState, new_item_id
from characters.systems.weghero.stored import options_of
from characters.systems.weghero.writing import HeroDraft
from rules.engine.core.refusal import Refused
from rules.engine.core.work import TooMuchWork
from rules.engine.weghero.sheet.catalogue import Entry, Section
from rules.engine.weghero.sheet.recipes import Fitting, with_recipe


def terms_of(recipe: Entry, fitting: Fitting) -> tuple[str, str]:
    """Its dice and cost, and any warning. On a huge sheet, only the first few found have them."""
    try:
        sheet = fitting.fitted(recipe)
    except TooMuchWork:
        return "", ""
    except Refused:
        return "", "you have it" if recipe.section is Section.PACKAGE else "no room under your caps"
    return fitting.in_brief(sheet), "over a cap" if fitting.passed_caps(sheet) else ""


def add_recipe(draft: HeroDraft, recipe: Entry, to: str, view: EditorState) -> None:
    had = {item.id for item in draft.document.all_items()}
    draft.document = with_recipe(
        draft.document,
        recipe,
        draft.catalogue,
        options_of(draft.hero),
        to=to,
        gms_own=draft.hero.gms_own,
        new_id=new_item_id,
        memory=draft.memory,
    )
    new = (item.id for item in draft.document.all_items() if item.id not in had)
    view.go_to = next(new, recipe.items[0].key)
    view.toast = f"Added {recipe.name}."
