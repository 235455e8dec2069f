"""The line between the bot's host and Discord. It is perfect until a scenario says otherwise."""

import asyncio
from weakref import WeakSet

HANDSHAKES = 2  # Round trips that a new connection spends on TCP and on TLS.
TURN_BYTES = 16_384
BITS_PER_BYTE = 8 * 1.05  # With the headers of Ethernet, IP, TCP and TLS.


class Network:
    def __init__(self) -> None:
        self.round_trip = 0.0  # Seconds.
        self.uplink: int | None = None  # Bits a second, for all of the bot's requests together.
        self._connections: WeakSet[object] = WeakSet()
        self._sending = asyncio.Lock()

    async def carry_request(self, connection: object, size: int) -> None:
        """Wait until its last byte would have reached Discord."""
        if self.round_trip and connection and connection not in self._connections:
            self._connections.add(connection)
            await asyncio.sleep(HANDSHAKES * self.round_trip)
        if self.uplink:
            # Requests take turns, so a small one is slowed by an upload but can overtake it.
            for sent in range(0, size, TURN_BYTES):
                async with self._sending:
                    await asyncio.sleep(BITS_PER_BYTE * min(TURN_BYTES, size - sent) / self.uplink)
        await self.one_way()

    async def one_way(self) -> None:
        if self.round_trip:
            await asyncio.sleep(self.round_trip / 2)
