from starlette.applications import Starlette
from starlette.types import ASGIApp

from upcard.service.rig import Rig
from upcard.web.guard import Guard, is_loopback
from upcard.web.simulator import Simulator


def simulator_app(rig: Rig) -> ASGIApp:
    return Guard(Starlette(routes=Simulator(rig).routes()), is_loopback)
