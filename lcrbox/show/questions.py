"""Words the night's questions and refusals, for both the box's menu and the pages."""

from lcrbox.night.questions import About, Answer, AnswerOption, Question, Refused, TypedName
from lcrbox.people.person import Person
from lcrbox.settings import SETTINGS
from lcrbox.settings.values import BadValue
from lcrbox.show import amounts, names
from lcrbox.show.language import _, is_english


def text(question: Question) -> str:
    """Word a question for a page, after any payments that it is about."""
    people = names.for_a_page(question.people)
    sentences = [f"{amounts.payment(due, people)}." for due in question.payments]
    if question.bills:
        leaver = people[question.bills[0].leaver]
        sentences.append(_("{name} leaves the table.").format(name=leaver))
    for bill in question.bills:
        sentences += [f"{amounts.payment(due, people)}." for due in bill.shown]
        if bill.stake:
            form = _("{payment}, which is the stake in this game.")
            sentences.append(form.format(payment=amounts.payment(bill.stake, people)))
        if len(bill.payments) > 1 and bill.total < 0:
            total = amounts.money(-bill.total, bill.currency)
            sentences.append(_("In all, they pay {amount}.").format(amount=total))
    if question.about is About.NEW_NIGHT and question.game:
        sentences.append(_("This game is given up."))
    if question.about is About.NEW_NIGHT and question.payments:
        sentences.append(_("What is not paid stays listed."))
    sentences.append(_asked(question, list(people.values())))
    # A sentence may end in a name that was cut short.
    return " ".join(sentences).replace("….", "…")


def _asked(question: Question, people: list[str]) -> str:
    if question.options == (Answer.LATER,):
        return _("It stays on the tab until it is marked paid.")
    if question.about is About.SAME_PERSON and not people:
        return _("Several people have that name. Which one is this?")
    return in_full(question.about, people, names.isolated(question.name))


def in_full(about: About, people: list[str], name: str = "") -> str:
    """Word a question as a whole sentence, with the names of those whom it is about."""
    person, other, *_rest = [*people, "", ""]
    return _(about.text).format(person=person, other=other, name=name)


def option_text(option: AnswerOption) -> str:
    """Word an answer for a page's button."""
    if isinstance(option, Person):
        return names.on_a_page(option)
    if isinstance(option, TypedName):
        return names.isolated(option.name)
    return _(option.button)


def refusal(refused: Refused) -> str:
    """Word why an action was refused."""
    if refused.faults:
        return bad_value(refused.faults[0])
    detail = refused.detail
    shown = option_text(detail) if isinstance(detail, Person) else detail
    return _(refused.cause.value).format(detail=shown)


def bad_value(fault: BadValue) -> str:
    """Word what is wrong with a setting.

    English names the setting by its key, as the command line does. Others use its label.
    """
    if is_english():
        return str(fault)
    cause = _(fault.cause).format(**fault.fields)
    if not fault.subject:
        return cause
    setting = _(SETTINGS[fault.subject].label) or fault.subject
    # Translators: causes such as "must be true or false" follow this, so give each a subject.
    return _("{setting}: {cause}").format(setting=setting, cause=cause)
