import ast
from collections import Counter

from support.helpers import ROOT


def test_no_two_public_classes_share_a_name():
    trees = (ast.parse(path.read_text("utf-8")) for path in ROOT.glob("controller/**/*.py"))
    names = Counter(n.name for tree in trees for n in tree.body if isinstance(n, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and name[0] != "_"] == []
    assert names["Table"] == 1
