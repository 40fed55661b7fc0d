"""Cutting a script into brackets, words and strings, and leaving out what is not in force."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from gameai._words import suggest
from gameai.rules.scripts.errors import Place, ScriptError, quote

MAX_NESTING = 50
DIRECTIVES = ("#load-if-defined", "#load-if-not-defined", "#else", "#end-if")
WRONG_QUOTES = "'`\u2018\u2019\u201c\u201d\u201e«»"

# Some scripts write \" for a quote inside a string, and others end a string with a backslash.
# We take the first reading if the command then ends, and otherwise the second.
STRING = r'"(?:\\.|[^"\\])*+"(?=\s*(?:[);]|$))|"[^"]*+"'
CODE = re.compile(rf'(?:[^;"\\]++|{STRING})*+[^;]*+')  # all that comes before a comment
TOKEN = re.compile(
    rf"(?P<open>\()|(?P<close>\))|(?P<arrow>=>)|(?P<string>{STRING})"
    rf'|(?P<word>[^\s()"\\{WRONG_QUOTES}][^\s()"\\]*+)|(?P<stray>\S.*)'
)


class Token(NamedTuple):
    kind: str  # open, close, arrow, string, word or stray
    text: str
    place: Place
    comment: str = ""  # from the line above, or else from its own


class Branch(NamedTuple):
    """A `#load-if` or `#else` whose `#end-if` is still to come."""

    start: Token
    taken: bool


def tokenise(text: str, file: str) -> Iterator[Token]:
    above = ""
    for number, line in enumerate(text.split("\n"), 1):
        code = match[0] if ";" in line and (match := CODE.match(line)) else line
        comment = _remark(line[len(code) :])
        for found in TOKEN.finditer(code):
            place = Place(file, number, found.start() + 1, line)
            yield Token(found.lastgroup or "", found[0], place, above or comment)
        above = "" if code.strip() else comment


def _remark(comment: str) -> str:
    """A comment's words. A ruled line has none, and nor has code that was commented out."""
    words = comment.strip(";=*-#~_ \t")
    return "" if words.startswith(("(", ")", ">")) else words


def in_force(tokens: Iterator[Token], defined: Container[str]) -> Iterator[Token]:
    """The tokens that the `#load-if` directives let through."""
    branches: list[Branch] = []
    wanted = True
    for token in tokens:
        if token.text.startswith("#"):
            _obey(token, tokens, branches, defined)
            wanted = all(branch.taken for branch in branches)
        elif wanted and token.kind == "stray":
            raise ScriptError(token.place, _stray(token.text))
        elif wanted:
            yield token
    if branches:
        start = branches[-1].start
        raise ScriptError(start.place, f"this {quote(start.text)} has no `#end-if`.")


def _obey(
    token: Token, rest: Iterator[Token], branches: list[Branch], defined: Container[str]
) -> None:
    word, place = token.text, token.place
    if word not in DIRECTIVES:
        cause = f"{quote(word)} is not a directive, and comments begin with `;`."
        raise ScriptError(place, f"{cause} {suggest(word[:60], DIRECTIVES)}")
    if word.startswith("#load-if"):
        symbol = next(rest, None)
        if not symbol or symbol.kind != "word" or symbol.place.line != place.line:
            raise ScriptError(place, f"`{word}` needs a name after it, on the same line.")
        if len(branches) == MAX_NESTING:
            raise ScriptError(place, f"directives are nested over the limit of {MAX_NESTING} deep.")
        branches.append(Branch(token, (symbol.text in defined) == (word == "#load-if-defined")))
    elif not branches:
        raise ScriptError(place, f"this `{word}` has no `#load-if-defined` before it.")
    elif word == "#end-if":
        branches.pop()
    elif branches[-1].start.text == "#else":
        raise ScriptError(place, "this is a second `#else`. Is an `#end-if` missing before it?")
    else:
        branches[-1] = Branch(token, not branches[-1].taken)


def _stray(text: str) -> str:
    if text.startswith("\\"):
        return "a backslash belongs only inside double quotes."
    if text.startswith('"'):
        return 'this text is never closed. End it, on the same line, with a straight quote: ".'
    kind = "single" if text[0] in "'`" else "curly"
    return f'text goes in straight double quotes, "like this", not in {kind} quotes.'
