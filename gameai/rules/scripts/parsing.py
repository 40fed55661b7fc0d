"""Turning tokens into rules and commands, and naming the mistake when they make none."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from gameai._words import count
from gameai.rules.scripts.errors import Place, ScriptError, quote
from gameai.rules.scripts.model import Command, Quoted, ScriptRule, Value
from gameai.rules.scripts.tokens import MAX_NESTING, Token
from gameai.rules.scripts.vocabulary import LOGIC

MAX_TOKENS = 5_000  # in one rule
STATEMENTS = ("defrule", "defconst", "load", "load-random", "include")
WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,18}")
NEARLY_ARROWS = ("->", "-->", "=", "==>", ">", ">=", "<=", "→", "⇒", "then")
SHAPE = "A rule is written (defrule FACTS => ACTIONS)."
END = Token("end", "", Place(""))


class Parser:
    """Each method reads one part of the grammar, just after its opening bracket."""

    def __init__(self, tokens: Iterator[Token]) -> None:
        self.tokens = tokens
        self.start = END  # the bracket that began the latest statement
        self.taken = 0  # how many tokens that statement has had

    def statements(self) -> Iterator[ScriptRule | Command]:
        """The rules, definitions and loads, one at a time."""
        last: ScriptRule | Command | None = None
        for token in self.tokens:
            self.start, self.taken = token, 0
            name = self.take() if token.kind == "open" else END
            if name.text not in STATEMENTS:
                raise ScriptError(token.place, _outside(token, name, last))
            last = self.rule() if name.text == "defrule" else self.plain(token, name.text)
            yield last

    def take(self) -> Token:
        self.taken += 1
        if self.taken > MAX_TOKENS:
            cause = f"this is over the limit of {MAX_TOKENS:,} words and brackets in one rule."
            raise ScriptError(self.start.place, cause)
        return next(self.tokens, END)

    def rule(self) -> ScriptRule:
        facts, arrow = self.commands("fact")
        if arrow.kind != "arrow":
            raise self.no_arrow(arrow)
        if not facts:
            cause = "this rule has no facts. If it should always fire, write (true) before `=>`."
            raise ScriptError(arrow.place, cause)
        actions, end = self.commands("action")
        if end.kind == "arrow":
            raise ScriptError(end.place, f"this is the rule's second `=>`. {SHAPE}")
        return ScriptRule(facts, actions, self.start.place, self.start.comment)

    def commands(self, role: str, depth: int = 0) -> tuple[tuple[Command, ...], Token]:
        """Some facts or actions, and the `=>` or `)` that follows them."""
        found = []
        while (token := self.take()).kind == "open":
            found.append(self.command(token, role, depth))
        if token is END:
            raise self.unclosed("the script ends")
        if token.kind not in ("arrow", "close"):
            raise ScriptError(token.place, _bare(token, role))
        return tuple(found), token

    def command(self, bracket: Token, role: str, depth: int) -> Command:
        name = self.take()
        if name.text in STATEMENTS:
            raise self.unclosed(f"the `{name.text}` on line {name.place.line}")
        if name.kind != "word":
            cause = f"the name of the {role} must come straight after this bracket."
            raise ScriptError(bracket.place, cause)
        if name.text not in LOGIC:
            return self.plain(bracket, name.text)
        if role == "action":
            cause = f"`{name.text}` is for facts, so it cannot come after `=>`."
            raise ScriptError(bracket.place, cause)
        return self.logic(bracket, name.text, depth + 1)

    def logic(self, bracket: Token, name: str, depth: int) -> Command:
        if depth > MAX_NESTING:
            cause = f"facts are nested over the limit of {MAX_NESTING} deep."
            raise ScriptError(bracket.place, cause)
        operands, end = self.commands("fact", depth)
        if end.kind == "arrow":
            raise ScriptError(bracket.place, f"this `{name}` needs a closing bracket before `=>`.")
        if len(operands) != (1 if name == "not" else 2):
            raise ScriptError(bracket.place, _miscounted(name, len(operands)))
        return Command(name, bracket.place, operands=operands)

    def plain(self, bracket: Token, name: str) -> Command:
        """A command whose arguments are names, numbers and strings."""
        arguments = []
        while (token := self.take()).kind in ("word", "string"):
            arguments.append(_value(token))
        command = Command(name, bracket.place, tuple(arguments))
        if token.kind == "close":
            return command
        if token.kind == "arrow" and self.take().kind == "word":
            raise ScriptError(token.place, "`=>` is not a comparison. For 'at least', write `>=`.")
        cause = f"{quote(str(command)[:-1])} needs a closing bracket."
        if token.kind == "open" and not arguments:
            cause += f" Only these can hold other facts: {', '.join(LOGIC)}."
        elif ";" in bracket.place.text:
            cause += " Remember that `;` hides the rest of its line."
        raise ScriptError(bracket.place, cause)

    def unclosed(self, before: str) -> ScriptError:
        cause = f"this rule is never closed. It needs a closing bracket before {before}."
        if ";" in self.start.place.text:
            cause += " Remember that `;` hides the rest of its line."
        return ScriptError(self.start.place, cause)

    def no_arrow(self, close: Token) -> ScriptError:
        """The rule ended too soon. What follows shows whether a bracket or the arrow is wrong."""
        following = self.take()
        while following.kind != "arrow" and following.text not in ("", *STATEMENTS):
            following = self.take()
        if following.kind == "arrow":
            cause = "this bracket ends the rule before its `=>`. There is one `)` too many."
            return ScriptError(close.place, cause)
        cause = f"this rule has no `=>` between its facts and its actions. {SHAPE}"
        return ScriptError(self.start.place, cause)


def _value(token: Token) -> Value:
    if token.kind == "string":
        return Quoted(token.text[1:-1])
    return int(token.text) if WHOLE_NUMBER.fullmatch(token.text) else token.text


def _miscounted(name: str, found: int) -> str:
    wanted = "one fact" if name == "not" else "two facts"
    cause = f"`{name}` takes exactly {wanted}, but here it has {count(found, 'fact')}."
    if name in ("and", "or") and found > 2:
        cause += f" Nest them: ({name} A ({name} B C))."
    return cause


def _bare(token: Token, role: str) -> str:
    """What is wrong with a word that stands where a fact or an action should."""
    if token.text in NEARLY_ARROWS and role == "fact":
        return f"the arrow between facts and actions is written `=>`, not {quote(token.text)}."
    if token.text in LOGIC:
        return f"`{token.text}` goes inside a bracket, before its facts, as in (or (A) (B))."
    example = "(food-amount > 50)" if role == "fact" else "(train villager)"
    return f"{quote(token.text)} is not in brackets. Each {role} needs its own, as in {example}."


def _outside(token: Token, name: Token, last: ScriptRule | Command | None) -> str:
    """What is wrong with something that stands between rules."""
    word = name.text or token.text
    if close := get_close_matches(word[:60].lower(), STATEMENTS, n=1, cutoff=0.75):
        if name is END:
            return f"{quote(word)} needs an opening bracket before it."
        return f"{quote(word)} cannot begin a statement. Did you mean {close[0]!r}?"
    if word.lower().endswith(".per"):
        return "this is the name of a file, not a script. Read it with read_script."
    cause = f"{quote(word)} is outside any rule."
    if isinstance(last, ScriptRule) and token.kind in ("open", "close"):
        return f"{cause} The rule that begins on line {last.line} may have one `)` too many."
    return f"{cause} {SHAPE} A comment begins with `;`."
