from support.house import House


def test_a_phone_is_taught_no_holds():
    with House('rules = {surrender = "late", side_bets = ["21+3"], double = "9-11"}') as house:
        house.pair()
        phone, card = (house.request("GET", f"/{one}/card").text for one in ("play", "panel"))
    assert ("hold" in card, "hold" in phone) == (True, False)
    assert "With 9 to 11: twice the bet" in phone
    assert phone.count("<dt>") == card.count("<dt>")
