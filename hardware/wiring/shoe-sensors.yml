connectors:
  Pico:
    <<: *pico
    pins: [14, 15, 16, 36, 13]
    pinlabels: [GP10, GP11, GP12, 3V3, GND]
    notes: "Card shoe: NOT YET BUILT"
  Staging:
    <<: *part
    type: Break beam's receiver
    pins: [staging beam]
    notes: "Its signal wire. 10 kΩ from it to the 3V3 rail."
  Exit:
    <<: *part
    type: Break beam's receiver
    pins: [exit beam]
    notes: "Its signal wire. 10 kΩ from it to the 3V3 rail."
  Hopper:
    <<: *part
    type: TCRT5000
    pins: [hopper sensor]
    notes: "Its collector. 10 kΩ from it to the 3V3 rail.\nAnode through 100 Ω to the 3V3 rail.\nEmitter and cathode to the GND rail."
  Rails:
    <<: *part
    type: Shoe's stripboard
    pins: [3V3 rail, GND rail]
    notes: "Both halves of each break beam:\nred to the 3V3 rail, black to the GND rail."
cables:
  A: {<<: *wires, colors: [YE]}
  B: {<<: *wires, colors: [GN]}
  C: {<<: *wires, colors: [BU]}
  D: {<<: *wires, colors: [RD, BK]}
connections:
  - - Pico: [14]
    - A: [1]
    - Staging: [staging beam]
  - - Pico: [15]
    - B: [1]
    - Exit: [exit beam]
  - - Pico: [16]
    - C: [1]
    - Hopper: [hopper sensor]
  - - Pico: [36, 13]
    - D: [1-2]
    - Rails: [3V3 rail, GND rail]
