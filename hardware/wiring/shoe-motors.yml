connectors:
  Pico:
    <<: *pico
    pins: [4, 5, 6, 7, 9, 8]
    pinlabels: [GP2, GP3, GP4, GP5, GP6, GND]
    notes: "Card shoe: NOT YET BUILT"
  Supply:
    <<: *part
    type: Motor supply, 6 V
    pins: [minus, plus]
    notes: Plus never goes to the Pico.
  Driver:
    <<: *part
    type: DRV8833
    pins: [AIN1, AIN2, BIN1, BIN2, nSLEEP, GND, VM, AOUT1, AOUT2, BOUT1, BOUT2]
    notes: "4.7 kΩ from nSLEEP to GND.\n470 µF from VM to GND."
  Feed: {<<: *part, type: Feed motor, pins: [feed +, feed -], notes: 100 nF across it}
  Eject: {<<: *part, type: Eject motor, pins: [eject +, eject -], notes: 100 nF across it}
cables:
  A: {<<: *wires, colors: [OG, YE, GN, BU, GY, BK]}
  B: {<<: *wires, colors: [BK, RD]}
  C: {<<: *wires, colors: [VT, BN], type: twisted}
  D: {<<: *wires, colors: [VT, BN], type: twisted}
connections:
  - - Pico: [4, 5, 6, 7, 9, 8]
    - A: [1-6]
    - Driver: [AIN1, AIN2, BIN1, BIN2, nSLEEP, GND]
  - - Supply: [minus, plus]
    - B: [1-2]
    - Driver: [GND, VM]
  - - Driver: [AOUT1, AOUT2]
    - C: [1-2]
    - Feed: [feed +, feed -]
  - - Driver: [BOUT1, BOUT2]
    - D: [1-2]
    - Eject: [eject +, eject -]
