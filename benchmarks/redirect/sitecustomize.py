"""Python runs this first in each process under test. It points discord.py at the stand-in."""

import os

try:
    import discord
    import yarl

    address = f"127.0.0.1:{int(os.environ['STAND_IN_PORT'])}"
    discord.http.Route.BASE = f"http://{address}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")

    if open_files := os.environ.get("STAND_IN_OPEN_FILES"):
        import resource  # Windows has none.

        # Only the soft limit, as on a Mac.
        _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (int(open_files), hard))
except BaseException as error:
    print(f"Cannot redirect discord.py: {error!r}", flush=True)
    os._exit(70)  # Python would carry on, and the process would dial the real Discord.
