"""Print the shoe's side view as SVG, from the distances below."""

# Millimetres along the path, from the gate towards the exit.
CARD = 88
HOPPER_SENSOR = -12  # beside the feed roller
FEED_ROLLER = -12
READER = (12, 52)  # its edges
STAGING_BEAM = 70  # an eject roller is in line with each beam
EXIT_BEAM = 110
TAG = 25  # diameter, in the middle of the card
ROLLER = 20  # diameter
GATE_GAP = 0.45

SCALE, LEFT, FLOOR = 4.4, -100, 260  # pixels a millimetre; the left margin; the floor's row
INK, GREY, RED, BLUE, GREEN = "#222", "#999", "#B00020", "#1558B0", "#2E7D32"


def at(x, height):
    return round((x - LEFT) * SCALE, 1), round(FLOOR - height * SCALE, 1)


def line(x1, h1, x2, h2, colour=INK, width=1, extra=""):
    (a, b), (c, d) = at(x1, h1), at(x2, h2)
    return f'<path d="M{a} {b}L{c} {d}" stroke="{colour}" stroke-width="{width}"{extra}/>'


def box(x1, h1, x2, h2, fill):
    (a, b), (c, d) = at(x1, h2), at(x2, h1)
    return f'<path d="M{a} {b}H{c}V{d}H{a}Z" fill="{fill}" stroke="{INK}"/>'


def wheel(x, height, diameter, fill):
    (a, b), radius = at(x, height), round(diameter * SCALE / 2, 1)
    return f'<circle cx="{a}" cy="{b}" r="{radius}" fill="{fill}" stroke="{INK}"/>'


def text(x, height, words, colour=INK, anchor="middle", size=14):
    a, b = at(x, height)
    style = f'fill="{colour}" text-anchor="{anchor}" font-size="{size}"'
    return f'<text x="{a}" y="{b}" {style}>{words}</text>'


def dimension(x1, x2, height, words):
    yield line(x1, height, x2, height, extra=' marker-start="url(#tip)" marker-end="url(#tip)"')
    for x in (x1, x2):
        yield line(x, height - 1.5, x, height + 1.5)
    yield text((x1 + x2) / 2, height + 1.3, f"{x2 - x1:g} {words}")


def roller(x, name):
    yield wheel(x, 0.5 - ROLLER / 2, ROLLER, "#FFE0A3")
    yield text(x, -9, name)
    yield text(x, -13, f"Ø{ROLLER}")


def hopper():
    for card in range(14):
        yield line(-CARD, 2.4 + card * 1.4, -0.4, 2.4 + card * 1.4, GREY, 3)
    for card in range(14):
        height = 2.4 + card * 1.4
        yield line(-(CARD + TAG) / 2, height, (TAG - CARD) / 2, height, GREEN, 3)
    yield line((TAG - CARD) / 2, 2, (TAG - CARD) / 2, -47, GREEN, extra=' stroke-dasharray="2 3"')
    yield box(-CARD, 22, -1, 25, "#DDD")
    yield text(-CARD / 2, 27, "hopper: cards face down, under a weight")
    yield box(-CARD - 4, 0, -CARD - 1, 32, "#777")
    yield box(0, 1.8, 3, 32, "#777")
    yield text(1.5, 34, f"gate: {GATE_GAP} gap")
    yield from roller(FEED_ROLLER, "feed")
    yield box(HOPPER_SENSOR - 3, -5.5, HOPPER_SENSOR + 3, -2, "#F6C9CF")
    yield line(HOPPER_SENSOR - 3, -4, HOPPER_SENSOR - 25, -7, RED)
    yield text(HOPPER_SENSOR - 26, -8, "hopper sensor,", RED, "end")
    yield text(HOPPER_SENSOR - 26, -12, "beside the feed roller", RED, "end")


def path():
    yield box(READER[0], -5, READER[1], -3, "#C8E6C0")
    yield text(sum(READER) / 2, -10, "NFC reader", GREEN)
    yield text(sum(READER) / 2, -14, "3 below the card", GREEN)
    yield line(STAGING_BEAM, -16, EXIT_BEAM, -16, width=2)
    yield line(STAGING_BEAM, -3, EXIT_BEAM, -3, width=2)
    yield text((STAGING_BEAM + EXIT_BEAM) / 2, -20, "belt")
    yield text((STAGING_BEAM + EXIT_BEAM) / 2, 5.5, "sprung idlers")
    for x, name in ((STAGING_BEAM, "staging"), (EXIT_BEAM, "exit")):
        yield line(x, -23, x, 18, RED, 1.5, ' stroke-dasharray="5 3"')
        yield box(x - 2, 18, x + 2, 23, "#F6C9CF")
        yield box(x - 2, -27, x + 2, -23, "#F6C9CF")
        yield text(x, 25, f"{name} beam", RED)
        yield wheel(x, 6.4, 10, "#EEE")
        yield from roller(x, "eject")
    middle = STAGING_BEAM - CARD / 2
    yield line(STAGING_BEAM - CARD, 0.9, STAGING_BEAM, 0.9, BLUE, 4)
    yield box(middle - TAG / 2, 0.1, middle + TAG / 2, 1.3, GREEN)
    yield text(middle + 4, 4, "staged card, and its tag", BLUE)
    yield line(EXIT_BEAM + 9, 1, EXIT_BEAM + 29, 1, BLUE, 1, ' marker-end="url(#tip)"')
    yield text(EXIT_BEAM + 19, 3, "to the felt", BLUE)


def dimensions():
    marks = (-CARD, HOPPER_SENSOR, FEED_ROLLER, 0, *READER, STAGING_BEAM, EXIT_BEAM)
    for x in sorted(set(marks)):
        yield line(x, -28, x, -33, GREY)
        yield text(x, -37, f"{x:g}".replace("-", "&#8722;"), size=13)
    yield line(-CARD, -33, EXIT_BEAM, -33)
    yield text(EXIT_BEAM + 5, -37, "from the gate", anchor="start")
    yield from dimension(STAGING_BEAM - CARD, STAGING_BEAM, 41, "long, 63 wide: a poker card")
    yield from dimension((TAG - CARD) / 2, READER[0], -47, "from tags to reader")
    yield from dimension(STAGING_BEAM, EXIT_BEAM, -47, "between beams")


def svg():
    width = at(EXIT_BEAM + 34, 0)[0]
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="530"'
            ' font-family="DejaVu Sans, Verdana, sans-serif">',
            '<marker id="tip" viewBox="0 0 10 6" refX="10" refY="3" markerWidth="10"'
            ' markerHeight="6" orient="auto-start-reverse"><path d="M0 0L10 3L0 6Z"/></marker>',
            '<rect width="100%" height="100%" fill="white"/>',
            text(LEFT + 4, 52, "Card shoe, from the side: NOT YET BUILT", RED, "start", 20),
            box(-CARD - 4, -2, EXIT_BEAM + 3, 0, "#DDD"),
            *hopper(),
            *path(),
            *dimensions(),
            text(
                LEFT + 4,
                -57,
                "Millimetres. Lengths are to scale; cards are drawn thick."
                " The beams pass beside the rollers.",
                anchor="start",
            ),
            "</svg>\n",
        ]
    )


if __name__ == "__main__":
    print(svg(), end="")
