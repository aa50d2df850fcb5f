connectors:
  Pi:
    <<: *pi
    pins: [12, 14]
    pinlabels: [GPIO 18, GND]
  Button: {<<: *part, type: Shutdown button, pins: [signal leg, GND leg]}
cables:
  A: {<<: *wires, colors: [YE, BK]}
connections:
  - - Pi: [12, 14]
    - A: [1-2]
    - Button: [signal leg, GND leg]
