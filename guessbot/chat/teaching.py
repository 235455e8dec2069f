"""/help, /learn and /watch. Their buttons carry all they need, so nothing is stored."""

from discord import app_commands

from guessbot.chance import draw_secret
from guessbot.chat import options
from guessbot.chat.answering import answered
from guessbot.chat.buttons import Action, button, on
from guessbot.chat.calls import Call, InteractionCall
from guessbot.chat.cards import Card, notice
from guessbot.engine.search import trace
from guessbot.engine.span import Span, choose_span
from guessbot.storage import servers
from guessbot.wording import watching
from guessbot.wording.language import _
from guessbot.wording.layout import lines, paragraphs, span_text
from guessbot.wording.lessons import TITLES, Topic, lesson
from guessbot.wording.reading import read_optional

_HELP = {
    _("Play"): {
        "guess": _("guess my number"),
        "play": _("choose the range, or try `sneaky`: I dodge"),
        "think": _("I guess yours, even with `lies`"),
        "answer": _("higher, lower or correct"),
        "quit": _("give up"),
    },
    _("Learn"): {
        "learn": _("the method in six short pages"),
        "watch": _("see me search, step by step"),
        "practice": _("fill in the table yourself"),
        "stats": _("how you're doing"),
    },
    _("Together"): {
        "race start": _("first in the channel to hit it wins"),
        "class start": _("a round for a whole class"),
        "leaderboard": _("who plays best here"),
        "settings": _("for server managers"),
        "privacy": _("see or delete your data"),
    },
}


@app_commands.command(name="help", description=_("What I can do"))
@answered
async def show_help(call: InteractionCall) -> Card:
    say = call.say
    sections = (
        lines(
            f"**{say(title)}**",
            *(f"{_mention(call, name)} {say(use)}" for name, use in uses.items()),
        )
        for title, uses in _HELP.items()
    )
    # A plain message, where commands are clickable on every client.
    return notice(paragraphs(*sections, say("In a DM with me, just type: 50, h, l or c.")))


def _mention(call: InteractionCall, name: str) -> str:
    """Clickable, unless they could not use it here."""
    in_server, permissions = call.actor.guild_id is not None, call.interaction.permissions
    usable = {
        "race start": in_server,
        "leaderboard": in_server,
        "class start": in_server and permissions.manage_messages,
        "settings": in_server and permissions.manage_guild,
    }
    return call.bot.mention(name) if usable.get(name, True) else f"`/{name}`"


@app_commands.command(description=_("Learn binary search in a few short pages"))
@app_commands.describe(topic=_("The page to open"), share=_("Show it to the whole channel"))
@app_commands.choices(topic=options.choices(TITLES))
@answered
async def learn(call: InteractionCall, topic: str = Topic.IDEA.value, share: bool = False) -> Card:
    return _lesson_card(call, Topic(topic), private=not share)


@on(Action.LESSON)
async def turn_page(call: Call, owner: int, topic: Topic) -> Card:
    # Anyone else who turns a shared page gets a copy of their own.
    return _lesson_card(call, topic, private=owner != call.actor.id)


def _lesson_card(call: Call, topic: Topic, *, private: bool) -> Card:
    say, topics = call.say, list(Topic)
    page = topics.index(topic)
    buttons = []
    if page > 0:
        buttons.append(button(say("Back"), Action.LESSON, call.actor.id, topics[page - 1]))
    if page + 1 < len(topics):
        buttons.append(
            button(say("Next"), Action.LESSON, call.actor.id, topics[page + 1]).primary()
        )
    heading = say("Binary search · page {page} of {pages}", page=page + 1, pages=len(topics))
    return Card(*lesson(say, topic), buttons, heading, private=private, in_place=True)


@app_commands.command(description=_("Watch me find a number, step by step"))
@options.bounds
@app_commands.describe(secret=_("The number to search for. Leave it out for a random one"))
@answered
async def watch(
    call: InteractionCall,
    secret: str | None = None,
    high: str | None = None,
    low: str | None = None,
) -> Card:
    settings = await call.read(lambda db, actor: servers.settings(db, actor.guild_id))
    span = choose_span(read_optional(low), read_optional(high), settings.span)
    chosen = read_optional(secret)
    card = _watch_card(call, span, draw_secret(span) if chosen is None else chosen, step=0)
    card.private = settings.private_games
    return card


@on(Action.STEP)
async def take_step(call: Call, owner: int, low: int, high: int, secret: int, step: int) -> Card:
    call.check_owner(owner)
    return _watch_card(call, Span(low, high), secret, step)


def _watch_card(call: Call, span: Span, secret: int, step: int) -> Card:
    """Step 0 is the whole search, which also follows the last step."""
    say = call.say
    this = (Action.STEP, call.actor.id, span.low, span.high, secret)
    is_last = step == len(trace(span, secret))
    forward = button(say("Done"), *this, 0) if is_last else button(say("Step"), *this, step + 1)
    back = [button(say("Back"), *this, step - 1)] if step > 1 else []
    passage = (
        watching.one_step(say, span, secret, step)
        if step
        else watching.whole_search(say, span, secret)
    )
    heading = say("{name} is watching · {span}", name=call.actor.name, span=span_text(say, span))
    return Card(*passage, [*back, forward.primary()], heading, private=False, in_place=True)


COMMANDS: options.Commands = (show_help, learn, watch)
