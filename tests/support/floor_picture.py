"""The manual's picture of the floor, from four tables on a real broker."""

import io

from PIL import Image

from support.board_pictures import QUICK, named, television
from support.broker import Mosquitto
from support.house import House
from support.tables import Evening

GUESTS = {
    "Cellar": ["Mateo", "Ida", "Noor"],
    "Kitchen": ["Zoë", "Sam", "Олена", "Priya", "Tom", "Yuki", "Lars"],
    "Terrace": ["Sam", "Chloé", "Ravi", "Ben"],
}


def floor(browser, path):
    with Mosquitto() as broker, House(f"table = {{{QUICK}}}" + broker.section("Study")) as house:
        for seed, (name, guests) in enumerate(GUESTS.items(), 2):
            toml = f"table = {{{QUICK}}}\n{named(*guests)}{broker.section(name)}"
            table = Evening(toml, seats=len(guests), seed=seed)
            everyone = "".join(f"wait 1; tap {n} stand;" for n in range(1, len(guests) + 1))
            while table.view.round < 6 or (name == "Kitchen" and table.view.felt.turn != 3):
                table.do(
                    everyone
                    if table.view.felt.turn is None
                    else f"wait 1; tap {table.view.felt.turn} stand"
                )
            while name != "Kitchen" and table.view.in_play:
                table.do(f"wait 1; tap {table.view.felt.turn or 1} stand")
            if name == "Cellar":
                table.close()
            else:
                broker.callback(table.close)
        with television(browser, house, 1600, 900, "/floor") as page:
            page.wait_for_selector("#standings li:nth-child(13)")
            page.wait_for_selector(".turn")
            Image.open(io.BytesIO(page.screenshot())).save(path, optimize=True)
