connectors:
  Seat:
    <<: *part
    type: "A seat's terminals"
    pins: [SDA, GND, SCL, 3V3, LAMP, HIT, STAND]
  Pod:
    <<: *part
    type: Its pod
    pins: [display SDA, ground, display SCL, display VCC, LED anode, left button, right button]
    notes: "To ground: display GND,\nLED cathode and each\nbutton's other tab,\nthrough 220 Ω for each button"
cables:
  Cat6:
    <<: *wires
    type: Cat6, up to 3 m
    colors: [OG, WHOG, WHGN, GN, BN, WHBN, BU, WHBU]
connections:
  - - Seat: [SDA, GND, GND, SCL, 3V3, LAMP, HIT, STAND]
    - Cat6: [1-8]
    - Pod: [display SDA, ground, ground, display SCL, display VCC, LED anode, left button, right button]
