connectors:
  Pi:
    <<: *pi
    pins: [1, 3, 5, 6, 40, 17, 39]
    pinlabels: [3V3, GPIO 2, GPIO 3, GND, GPIO 21, 3V3, GND]
  TCA:
    <<: *part
    type: TCA9548A at 0x70
    pins: [VIN, SDA, SCL, GND, RESET]
    notes: "A0, A1 and A2 to GND.\nNo RESET wire if\nseat 7 has a lamp."
  Hub:
    <<: *part
    type: Hub board
    pins: [3V3 rail, GND rail]
    notes: 100 µF across the rails
cables:
  A: {<<: *wires, colors: [RD, OG, GN, BK, GY]}
  B: {<<: *wires, colors: [RD, BK]}
connections:
  - - Pi: [1, 3, 5, 6, 40]
    - A: [1-5]
    - TCA: [VIN, SDA, SCL, GND, RESET]
  - - Pi: [17, 39]
    - B: [1-2]
    - Hub: [3V3 rail, GND rail]
