connectors:
  Board:
    <<: *part
    type: "For each button"
    pins: [3V3 rail, its row, GND rail]
  Resistor: {<<: *part, type: 10 kΩ, pins: [leg 1, leg 2]}
  Capacitor: {<<: *part, type: 100 nF, pins: [leg 1, leg 2]}
  Button: {<<: *part, type: Button, pins: [leg 1, leg 2]}
cables:
  A: {<<: *wires, colors: [RD, BU]}
  B: {<<: *wires, colors: [BU, BK]}
  C: {<<: *wires, colors: [BU, BK]}
connections:
  - - Board: [3V3 rail, its row]
    - A: [1-2]
    - Resistor: [leg 1, leg 2]
  - - Board: [its row, GND rail]
    - B: [1-2]
    - Capacitor: [leg 1, leg 2]
  - - Board: [its row, GND rail]
    - C: [1-2]
    - Button: [leg 1, leg 2]
