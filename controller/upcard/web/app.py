from starlette.applications import Starlette
from starlette.types import ASGIApp

from upcard.service.program import Program
from upcard.virtual.bench import Bench
from upcard.web.guard import Guard, is_loopback
from upcard.web.simulator import Simulator


def simulator_app(program: Program, bench: Bench) -> ASGIApp:
    return Guard(Starlette(routes=Simulator(program, bench).routes()), is_loopback)
