"""/learn and /watch. Their buttons carry all they need, so nothing is stored."""

from functools import partial

from discord import app_commands

from guessbot.chance import draw_secret
from guessbot.chat.core import actions, options
from guessbot.chat.core.buttons import button
from guessbot.chat.core.call import Call
from guessbot.chat.core.cards import Card
from guessbot.chat.core.dispatch import dispatched, on
from guessbot.engine.programs.tasks import Task
from guessbot.engine.search import trace
from guessbot.engine.span import Span, choose_span
from guessbot.service import settings
from guessbot.wording import watching
from guessbot.wording.language import _
from guessbot.wording.layout import isolated, paragraphs, span_text
from guessbot.wording.lessons import TITLES, Topic, lesson
from guessbot.wording.reading import read_optional


@app_commands.command(description=_("Learn binary search in a few short pages"))
@app_commands.describe(topic=_("The page to open"), share=_("Show it to the whole channel"))
@app_commands.choices(topic=options.choices(TITLES))
@dispatched
async def learn(call: Call, topic: str = Topic.IDEA.value, share: bool = False) -> Card:
    return _lesson_card(call, Topic(topic), private=not share)


@on(actions.Lesson)
async def turn_page(call: Call, press: actions.Lesson) -> Card:
    # Anyone else who turns a shared page gets a copy of their own.
    return _lesson_card(call, press.topic, private=press.owner != call.actor.id)


def _lesson_card(call: Call, topic: Topic, *, private: bool) -> Card:
    say, topics = call.say, list(Topic)
    page = topics.index(topic)
    # The way on comes first, so that it stays under the thumb.
    if page + 1 < len(topics):
        onward = button(say("Next"), actions.Lesson(call.actor.id, topics[page + 1]))
    else:
        onward = button(say("Test me"), actions.TestMe())
    buttons = [onward.primary()]
    if page > 0:
        buttons.append(button(say("Back"), actions.Lesson(call.actor.id, topics[page - 1])))
    heading = say("Binary search · page {page} of {pages}", page=page + 1, pages=len(topics))
    title, body = lesson(say, topic)
    if topic is Topic.PYTHON and call.bot.config.run_programs:
        body = paragraphs(body, say("Now write your own: `/code` tries it on every secret."))
        buttons.append(button(say("Write your own"), actions.WriteProgram(Task.GUESSER)))
    return Card(title, body, buttons, heading, private=private, in_place=True)


@app_commands.command(description=_("Watch me find a number, step by step"))
@options.bounds
@app_commands.describe(secret=_("The number to search for. Leave it out for a random one"))
@dispatched
async def watch(
    call: Call,
    secret: options.Text | None = None,
    high: options.Text | None = None,
    low: options.Text | None = None,
) -> Card:
    chosen_here = await call.read(settings.current)
    span = choose_span(read_optional(low), read_optional(high), chosen_here.span)
    chosen = read_optional(secret)
    card = _watch_card(call, span, draw_secret(span) if chosen is None else chosen, step=0)
    card.private = chosen_here.private_games
    return card


@on(actions.WatchStep)
async def take_step(call: Call, press: actions.WatchStep) -> Card:
    call.check_owner(press.owner)
    return _watch_card(call, Span(press.low, press.high), press.secret, press.step)


def _watch_card(call: Call, span: Span, secret: int, step: int) -> Card:
    """Step 0 is the whole search, which also follows the last step."""
    say = call.say
    to = partial(actions.WatchStep, call.actor.id, span.low, span.high, secret)
    is_last = step == len(trace(span, secret))
    forward = button(say("Done"), to(0)) if is_last else button(say("Step"), to(step + 1))
    back = [button(say("Back"), to(step - 1))] if step > 1 else []
    passage = (
        watching.one_step(say, span, secret, step)
        if step
        else watching.whole_search(say, span, secret)
    )
    heading = say(
        "{name} is watching · {span}", name=isolated(call.actor.name), span=span_text(say, span)
    )
    return Card(*passage, [forward.primary(), *back], heading, private=False, in_place=True)
