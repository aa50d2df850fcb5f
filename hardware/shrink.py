"""Copy a picture, trimmed and in few colours: shrink.py SOURCE TARGET."""

import sys

from PIL import Image, ImageChops, ImageOps

WIDEST = 1100

source, target = sys.argv[1:]
picture = Image.open(source).convert("RGB")
paper = picture.getpixel((0, 0))
drawn = ImageChops.difference(picture, Image.new("RGB", picture.size, paper)).getbbox()
picture = ImageOps.expand(picture.crop(drawn), 12, paper)
picture.thumbnail((WIDEST, WIDEST), Image.Resampling.LANCZOS)
picture.quantize(128, Image.Quantize.FASTOCTREE).save(target, optimize=True)
