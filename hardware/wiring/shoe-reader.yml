connectors:
  Pico:
    <<: *pico
    pins: [22, 24, 25, 21, 23, 26, 36]
    pinlabels: [GP17, GP18, GP19, GP16, GND, GP20, 3V3]
    notes: "Card shoe: NOT YET BUILT"
  Reader:
    <<: *part
    type: MFRC522 reader
    pins: [CS, SCK, MOSI, MISO, GND, RST, VCC]
    notes: "CS is marked SDA,\nand VCC 3.3V.\nLeave IRQ open."
cables:
  A: {<<: *wires, colors: [OG, YE, GN, BU, BK, GY, RD], type: 20 cm at most}
connections:
  - - Pico: [22, 24, 25, 21, 23, 26, 36]
    - A: [1-7]
    - Reader: [CS, SCK, MOSI, MISO, GND, RST, VCC]
