connectors:
  Pi:
    <<: *pi
    pins: [12]
    pinlabels: [GPIO 18]
  Hub: {<<: *part, type: Hub board, pins: [GND rail]}
  Buzzer:
    <<: *part
    type: Active buzzer
    pins: [minus]
    notes: "Plus to the 3V3 rail.\n1N4148 across it,\nstripe to plus."
  NPN: {<<: *part, type: NPN transistor, pins: [collector, base, emitter]}
cables:
  A: {<<: *wires, colors: [GY]}
  B: {<<: *wires, colors: [YE], type: 1 kΩ in this wire}
  C: {<<: *wires, colors: [BK]}
connections:
  - - Buzzer: [minus]
    - A: [1]
    - NPN: [collector]
  - - Pi: [12]
    - B: [1]
    - NPN: [base]
  - - Hub: [GND rail]
    - C: [1]
    - NPN: [emitter]
