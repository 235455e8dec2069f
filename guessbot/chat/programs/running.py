"""Running a stored program, and storing what was found."""

from dataclasses import replace

from guessbot.chat.core.bot import Bot
from guessbot.service import programs
from guessbot.storage.records import Program


async def run(bot: Bot, program: Program) -> tuple[Program, Program]:
    """The program with its findings, and its author's best."""
    findings = await bot.judging.judge(program.source, program.assignment)
    program = replace(program, findings=findings)
    return program, await save(bot, program)


async def save(bot: Bot, program: Program) -> Program:
    return await bot.database.write(lambda db: programs.save(db, program))


async def withdraw(bot: Bot, program: Program) -> None:
    await bot.database.write(lambda db: programs.withdraw(db, program))
