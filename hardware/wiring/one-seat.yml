connectors:
  Pi:
    <<: *pi
    pins: [1, 3, 5, 6, 11, 13, 14, 17]
    pinlabels: [3V3, GPIO 2, GPIO 3, GND, GPIO 17, GPIO 27, GND, 3V3]
  Display:
    <<: *part
    type: OLED display
    pins: [VCC, SDA, SCL, GND]
    notes: "Go by its labels:\nthe order varies"
  Breadboard:
    <<: *part
    type: Breadboard
    pins: [HIT row, STAND row, GND rail, 3V3 rail]
cables:
  A: {<<: *wires, colors: [RD, OG, GN, BK]}
  B: {<<: *wires, colors: [BU, VT, BK, RD]}
connections:
  - - Pi: [1, 3, 5, 6]
    - A: [1-4]
    - Display: [VCC, SDA, SCL, GND]
  - - Pi: [11, 13, 14, 17]
    - B: [1-4]
    - Breadboard: [HIT row, STAND row, GND rail, 3V3 rail]
