"""Keeps the catalogues: `python -m tests.catalogues [NEW_LANGUAGE]`. See docs/languages.md."""

import ast
import sys
from string import Formatter

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from lcrbox.settings.model import CATALOGUES, ENGLISH, LANGUAGES
from tests import gallery, gift_card, guides

PACKAGE = CATALOGUES.parent
TRANSLATED = [language for language in LANGUAGES if language != ENGLISH]
MARKERS = {"_": 1, "N_": 1, "ngettext": 2, "pgettext": 2}  # and how many arguments are text
NOTE = "# Translators:"
HEADER = "# lcrbox in another language. docs/languages.md says how to keep this file."


def marked(source):
    """Each marked call in Python source, as its line, context, English and notes.

    Babel's own extractor misses the calls inside f-strings before Python 3.12.
    """
    lines = source.splitlines()
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
        given = call.args[: MARKERS.get(name, 0)]
        if any(map(_is_put_together, given)):
            raise ValueError(f"line {call.lineno}: {name}() needs plain text, with {{fields}}")
        if given and all(isinstance(each, ast.Constant) for each in given):
            texts = [each.value for each in given]
            context = texts.pop(0) if name == "pgettext" else None
            if name == "ngettext" and call.args[3:]:
                context = call.args[3].value
            before = lines[call.lineno - 2].strip()
            notes = [before.removeprefix(NOTE).strip()] if before.startswith(NOTE) else []
            yield call.lineno, context, tuple(texts) if name == "ngettext" else texts[0], notes


def _is_put_together(node):
    if isinstance(node, ast.IfExp):
        return any(isinstance(each, ast.Constant) for each in (node.body, node.orelse))
    return isinstance(node, ast.JoinedStr | ast.BinOp)


def extracted():
    """All the English. What a catalogue says of its own language comes first."""
    template = Catalog()
    first = [PACKAGE / "show" / "language.py", PACKAGE / "show" / "amounts.py"]
    for file in dict.fromkeys([*first, *sorted(PACKAGE.rglob("*.py"))]):
        place = file.relative_to(PACKAGE.parent).as_posix()
        for _, context, english, notes in marked(file.read_text("utf-8")):
            template.add(english, None, [(place, None)], auto_comments=notes, context=context)
    for passage in guides.passages():
        template.add(passage, None, [("docs/players.md", None)], context=guides.CONTEXT)
    for passage in gift_card.passages():
        template.add(passage, None, [("tests/gift_card.py", None)], context=gift_card.CONTEXT)
    for message in template:
        message.flags.discard("python-format")  # a percent sign is only ever itself
    return template


def read(language):
    with (CATALOGUES / f"{language}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def faults(catalogue, template):
    """What a translator has still to do, a line for each."""
    for message in template:
        if message.id and (fault := _fault(catalogue, message)):
            yield f"{fault}: {message.id!r}"
    for message in catalogue:
        if message.id and not template.get(message.id, message.context):
            yield f"obsolete: {message.id!r}"
    for message in catalogue.obsolete.values():
        yield f"obsolete: {message.id!r}"


def _fault(catalogue, english):
    message = catalogue.get(english.id, english.context)
    if not message or _forms(message.id) != _forms(english.id) or not all(_forms(message.string)):
        return "missing"
    if message.fuzzy:
        return "fuzzy"
    forms = _forms(message.string)
    if english.pluralizable and len(forms) != catalogue.num_plurals:
        return "wrong plurals"
    allowed = set().union(*map(_fields, _forms(english.id)))
    # A plural form may spell its number out.
    needed = allowed - {"{count}" if english.pluralizable else None}
    if not all(needed <= _fields(form) <= allowed for form in forms):
        return "wrong fields"
    if any(form.count("\n") != _forms(english.id)[0].count("\n") for form in forms):
        return "wrong number of lines"
    return None


def _forms(text):
    return list(text) if isinstance(text, list | tuple) else [text]


def _fields(text):
    try:
        parts = list(Formatter().parse(text))
    except ValueError:
        return {"a stray brace"}
    return {
        "{" + name + (f"!{how}" if how else "") + (f":{spec}" if spec else "") + "}"
        for _, name, spec, how in parts
        if name is not None
    }


def update(language, template):
    """New English is added untranslated, and what the code no longer says is dropped."""
    file = CATALOGUES / f"{language}.po"
    if file.exists():
        catalogue = read(language)
    else:
        locale = language.replace("-", "_")
        catalogue = Catalog(locale, header_comment=HEADER, project="lcrbox", fuzzy=False)
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    with file.open("wb") as out:
        write_po(out, catalogue, width=100, ignore_obsolete=True, include_lineno=False)


def main(new_languages):
    template, to_do = extracted(), []
    for language in dict.fromkeys([*TRANSLATED, *new_languages]):
        update(language, template)
        its_faults = [f"{language}.po: {fault}" for fault in faults(read(language), template)]
        to_do += its_faults
        if not its_faults:
            guides.write(language)
    if not to_do:
        gallery.write({gift_card.file_name(each): gift_card.page(each) for each in LANGUAGES})
    print("\n".join(to_do) or "Every catalogue is complete.")
    return 1 if to_do else 0


if __name__ == "__main__":
    sys.exit(main([code.lower().replace("_", "-") for code in sys.argv[1:]]))
