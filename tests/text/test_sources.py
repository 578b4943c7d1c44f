"""Every sentence in the source is a whole template that a catalogue can hold."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest

import rummyclub

ROOT = Path(rummyclub.__file__).parent
MAKERS = {"msg": 1, "tr": 1, "plural": 2, "tr_plural": 2}
# Where the makers themselves are defined, the schema's history, and the ledgers' names in Tally.
APART = ("text/messages.py", "store/migrations/versions/", "money/chart.py")
# What is given to these is for programmers or translators, or is the product's name.
NOT_FOR_USERS = re.compile(
    r"(in|tr)_sense|\w+Error|_log\.\w+|re\.\w+|sa\.text|.*\.(execute|exec_driver_sql)|QFont"
)
PROSE = re.compile(r"[A-Z][a-z]+ [a-z]|[a-z]{2} [a-z]+ [a-z]{2}|[a-z]{2}[.?…]$")
STORED = "# not shown"


def made(node):
    return isinstance(node, ast.Call) and ast.unparse(node.func) in MAKERS


def template_faults(call):
    count = MAKERS[call.func.id]
    templates = call.args[:count]
    if not all(isinstance(one, ast.Constant) for one in templates):
        yield "the template is not a literal"
        return
    given = {one.arg for one in call.keywords}
    for template in templates:
        parts = [part for part in Formatter().parse(template.value) if part[1] is not None]
        if not all(name.isidentifier() and not (spec or how) for _, name, spec, how in parts):
            yield "a placeholder is not a plain name"
        elif {part[1] for part in parts} - ({"count"} if count == 2 else set()) != given:
            yield "the placeholders are not the values given"
        if template.value != template.value.strip():
            yield "the template is a fragment"


def faults(node, lines):
    """Each with its line number."""
    if made(node):
        yield from ((node.lineno, fault) for fault in template_faults(node))
        inside = [*node.args[MAKERS[node.func.id] :], *node.keywords]
    elif isinstance(node, ast.Call) and NOT_FOR_USERS.fullmatch(ast.unparse(node.func)):
        inside = node.args if ast.unparse(node.func) == "RummyClubError" else []
    elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        inside = []
    else:
        inside = list(ast.iter_child_nodes(node))
        glues = ast.BinOp | ast.AugAssign | ast.FormattedValue | ast.Attribute
        if isinstance(node, glues) and any(map(made, inside)):
            yield node.lineno, "a message is glued to, or altered"
        text = node.value if isinstance(node, ast.Constant) else None
        prose = isinstance(text, str) and PROSE.search(text)
        if prose and not any(STORED in line for line in lines[node.lineno - 2 : node.end_lineno]):
            yield node.lineno, f"words outside a template: {text[:40]!r}"
    for child in inside:
        yield from faults(child, lines)


def faults_in(source):
    return [f"{line}: {fault}" for line, fault in faults(ast.parse(source), source.splitlines())]


@pytest.mark.parametrize("package", sorted(p.name for p in ROOT.iterdir() if p.name[0] != "_"))
def test_every_sentence_is_a_whole_template(package):
    files = [ROOT / package] if package.endswith(".py") else (ROOT / package).rglob("*.py")
    found = [
        f"{name}:{fault}"
        for file in files
        if not (name := file.relative_to(ROOT).as_posix()).startswith(APART)
        for fault in faults_in(file.read_text("utf-8"))
    ]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    "line",
    [
        'say("The table is closed.")',
        'say(f"{table} is closed.")',
        'msg("{} is closed.")',
        'msg("{table} is closed.", name=table)',
        "tr(title)",
        'tr("Paid").lower()',
        'name + tr("(away)")',
        'tr("Away") * away',
    ],
)
def test_the_check_finds_each_kind_of_fault(line):
    assert faults_in(line)
