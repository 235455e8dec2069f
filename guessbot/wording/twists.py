"""Each twist's rule, and the idea that beats it."""

from guessbot.engine.span import Span
from guessbot.engine.twists import Twist, TwistKind, rule_of_thumb, taught_guess
from guessbot.wording.language import Language, _
from guessbot.wording.layout import span_text


def name(say: Language, kind: TwistKind) -> str | None:
    match kind:
        case TwistKind.PLAIN:
            return None
        case TwistKind.BLIND:
            return say("blind")
        case TwistKind.STEEP:
            return say("steep")
        case TwistKind.LOADED:
            return say("loaded")


def rule(say: Language, twist: Twist) -> str | None:
    upright = twist.strength > 0
    match twist.kind:
        case TwistKind.PLAIN:
            return None
        case TwistKind.BLIND:
            return say("**Blind:** I won't show what is still possible. Keep track yourself!")
        case TwistKind.STEEP if upright:
            message = _("**Steep:** a guess that is too high counts as **{n} tries**.")
        case TwistKind.STEEP:
            message = _("**Steep:** a guess that is too low counts as **{n} tries**.")
        case TwistKind.LOADED if upright:
            message = _("**Loaded:** I drew {n} numbers and kept the **largest**.")
        case TwistKind.LOADED:
            message = _("**Loaded:** I drew {n} numbers and kept the **smallest**.")
    return say(message, n=abs(twist.strength))


def idea(say: Language, twist: Twist, span: Span) -> str | None:
    upright = twist.strength > 0
    match twist.kind:
        case TwistKind.PLAIN:
            return None
        case TwistKind.BLIND:
            return say(
                "💡 Remember just two numbers: the lowest and the highest still possible. "
                "Guess halfway between them."
            )
        case TwistKind.STEEP if upright:
            message = _(
                "💡 Guess low: go {share} of the way up what is left, and round down. "
                "On {span}, start with {example}."
            )
        case TwistKind.STEEP:
            message = _(
                "💡 Guess high: go {share} of the way down what is left, and round up. "
                "On {span}, start with {example}."
            )
        case TwistKind.LOADED if upright:
            message = _(
                "💡 Go {share} of the way down what is left, and round up. On {span}, start "
                "with {example}. Once a guess is too low, switch to the middle."
            )
        case TwistKind.LOADED:
            message = _(
                "💡 Go {share} of the way up what is left, and round down. On {span}, start "
                "with {example}. Once a guess is too high, switch to the middle."
            )
    return say(
        message,
        share=f"1/{rule_of_thumb(twist)}",
        span=span_text(say, span),
        example=taught_guess(twist, span),
    )
