async def start_round(world, **options):
    """Returns the board."""
    reply = await world.teacher("class start", **options)
    assert "The round is open" in reply
    return world.posts()[-1]


async def start_race(world, secret, starter=None, **options):
    """Returns the live card."""
    world.secrets(secret)
    assert "The race is on" in await (starter or world.teacher)("race start", **options)
    return world.posts()[-1]


def results(world):
    return [post for post in world.posts() if post.title == "Results"]
