"""Words the stories and the champion, for the screen, the voice and the pages."""

from collections.abc import Callable

from lcrbox.night.stories import Story
from lcrbox.night.view import TableView
from lcrbox.people import Person
from lcrbox.show.language import N_, _
from lcrbox.show.names import called
from lcrbox.standings import Period

CHAMPIONS_RULE = N_("Whoever won most of the last 20 games is champion.")
PERIODS = {Period.TONIGHT: N_("Tonight"), Period.ALL_TIME: N_("All time")}


def told(story: Story, view: TableView, name_of: Callable[[Person], str] = called) -> str:
    """Word a story. `name_of` gives each name in the form that the output needs."""
    names = map(name_of, view.night.roster.by_ids(story.ids))
    fields = dict(zip(("name", "other"), names, strict=False))
    return _(story.english).format(count=story.number, **fields)


def the_story(view: TableView) -> str:
    """Word the one story that the box says just now, if there is any."""
    return told(view.stories[0], view) if view.stories else ""


def champion(view: TableView, name_of: Callable[[Person], str] = called) -> str:
    """Name the champion, if there is one."""
    if not view.champion:
        return ""
    return _("{name} is the champion.").format(name=name_of(view.champion))


def period(which: Period, view: TableView) -> str:
    """Word the period that some standings cover."""
    return str(view.year) if which is Period.YEAR else _(PERIODS[which])
