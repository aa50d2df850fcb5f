# Put in front of every diagram by the Makefile.
options:
  fontname: DejaVu Sans
  color_mode: full
tweak:
  override:
    graph: {ranksep: "1.0", nodesep: "0.25", pad: "0.15"}
templates:
  - &pi {type: "Raspberry Pi header pin", show_name: false, show_pincount: false, bgcolor: "#C8E6C0"}
  - &pico {type: "Pico pin", show_name: false, show_pincount: false, bgcolor: "#C6DDF0"}
  - &part {show_name: false, show_pincount: false}
  - &wires {show_name: false, show_wirecount: false, show_wirenumbers: false}
