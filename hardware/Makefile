# `make` draws every picture again. `make stl` exports the pod, as in: make stl ARGS='-D lamp=false'
PYTHON ?= python3
VENV = ../build/wireviz
OUT = ../build/hardware
DIAGRAMS = $(patsubst wiring/%.yml,pictures/%.png,$(wildcard wiring/*.yml))
SHRINK = $(VENV)/bin/python shrink.py

# Takes pairs of program:package, and names every one that is missing.
need = @programs=; packages=; for pair in $(1); do command -v $${pair%:*} >/dev/null || \
	{ programs="$$programs $${pair%:*}"; packages="$$packages $${pair\#*:}"; }; done; \
	test -z "$$programs" || { echo "Missing:$$programs. On Debian or Ubuntu:" \
	"sudo apt install$$packages fonts-dejavu-core"; exit 1; }

.PHONY: pictures programs stl
.DELETE_ON_ERROR:

pictures: $(DIAGRAMS) pictures/pod.png pictures/card-path.svg

programs:
	$(call need,dot:graphviz openscad:openscad xvfb-run:xvfb xauth:xauth)
	@mkdir -p $(OUT) pictures

pictures/%.png: wiring/%.yml programs $(VENV)/has-wireviz
	$(VENV)/bin/wireviz --format p --prepend wiring/style.yaml --output-dir $(OUT) $< >/dev/null
	$(SHRINK) $(OUT)/$*.png $@

pictures/pod.png: pod.scad programs $(VENV)/has-wireviz
	xvfb-run --auto-servernum openscad --quiet --hardwarnings --colorscheme Nature \
		--projection ortho --imgsize 2400,1200 --camera 0,0,20,35,0,8,600 -o $(OUT)/pod.png $<
	$(SHRINK) $(OUT)/pod.png $@

pictures/card-path.svg: card_path.py
	$(PYTHON) $< >$@

stl:
	$(call need,openscad:openscad)
	@mkdir -p $(OUT)
	openscad --hardwarnings -D 'part="shell"' $(ARGS) -o $(OUT)/pod-shell.stl pod.scad
	openscad --hardwarnings -D 'part="base"' $(ARGS) -o $(OUT)/pod-base.stl pod.scad

$(VENV)/has-wireviz: | programs
	$(PYTHON) -m venv $(VENV)
	$(VENV)/bin/python -m pip install --quiet --disable-pip-version-check wireviz==0.4.1
	@touch $@
