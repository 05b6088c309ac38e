"""Holds the worked routes of a derivation task to SymPy."""

from logitlab.formulas.meanings import Through
from logitlab.formulas.parse import parse, parse_meanings
from logitlab.formulas.tree import BLANK
from tests.derivations.judge import related
from tests.derivations.relations import Relation, everywhere, fault, judges_for, links

HAIR = 10**12


def read_lines(stage, lines):
    """The statements, and the meanings once lines such as u = 1 + e^-z have added theirs."""
    meanings, chains, named = parse_meanings(stage.meanings, is_strict=True), [], {}
    for line in lines:
        for chain in parse(line, meanings).statements:
            if chain.parts[0] in meanings.unknown(chain):
                variable, formula = stage.meanings.get("'"), chain.parts[1]
                named[chain.parts[0].name] = Through(formula, variable) if variable else formula
                meanings = parse_meanings(stage.meanings, named, is_strict=True)
            else:
                chains.append(chain)
    return chains, judges_for(meanings)


def rewriting_faults(chains, judges):
    above = chains[0].parts[0]
    for chain in chains:
        first, *rest = chain.parts
        found = [] if first == BLANK else [Relation(above, "=", first)]
        found += links(chain.with_parts(above if first == BLANK else first, *rest))
        yield from (f"{each} {why}" for each in found if (why := fault(each, judges)))
        above = chain.parts[-1]


def solving_faults(chains, judges):
    """Each line must hold where the last one does, and fail a hair's breadth away."""
    unknown, sign, solution = links(chains[-1])[-1]
    inside = {"=": 0, ">": 1, "≥": 1, "<": -1, "≤": -1}[sign]

    def holds_at(hairs, chain, judge, at):
        there = judge.holding(unknown, judge.value(solution, at) + judge.number(hairs) / HAIR, at)
        sides = [there.value(side, at) for side in chain.parts]
        return all(map(related, sides, chain.relations, sides[1:]))

    for chain in chains:

        def differs(judge, at, chain=chain):
            outside = -inside or 1
            return holds_at(outside, chain, judge, at) or not holds_at(inside, chain, judge, at)

        if everywhere(differs, judges):
            yield f"{links(chain)[0]} does not have the last line's solution"


def route_faults(stage):
    check = solving_faults if stage.unknown else rewriting_faults
    for route in (stage.route, stage.other_route):
        yield from check(*read_lines(stage, [stage.start, *(step.line for step in route)]))
