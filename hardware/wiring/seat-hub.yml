connectors:
  TCA: {<<: *part, type: TCA9548A, pins: [SD0, SC0]}
  Pi:
    <<: *pi
    pins: [11, 13, 32]
    pinlabels: [GPIO 17, GPIO 27, GPIO 12]
  Hub: {<<: *part, type: Hub board, pins: [3V3 rail, GND rail]}
  Seat:
    <<: *part
    type: "Seat 1's terminals"
    pins: [SDA, SCL, HIT, STAND, LAMP, 3V3, GND]
    notes: "10 kΩ to 3V3 from each of\nSDA, SCL, HIT and STAND.\n100 nF to GND from each of\nHIT and STAND."
cables:
  A: {<<: *wires, colors: [OG, GN]}
  B: {<<: *wires, colors: [BU, VT]}
  C: {<<: *wires, colors: [YE], type: 330 Ω in this wire}
  D: {<<: *wires, colors: [RD, BK]}
connections:
  - - TCA: [SD0, SC0]
    - A: [1-2]
    - Seat: [SDA, SCL]
  - - Pi: [11, 13]
    - B: [1-2]
    - Seat: [HIT, STAND]
  - - Pi: [32]
    - C: [1]
    - Seat: [LAMP]
  - - Hub: [3V3 rail, GND rail]
    - D: [1-2]
    - Seat: [3V3, GND]
