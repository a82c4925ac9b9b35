"""The mutants of one module: each has one comparison, or one bound, that is slightly wrong."""

from typing import NamedTuple

import parso
from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code
from cosmic_ray.operators.number_replacer import NumberReplacer
from cosmic_ray.operators.operator import Example, Operator
from cosmic_ray.plugins import get_operator

COMPARISON, BOUND = "comparison", "bound"

# Only the nearest wrong operator. Almost any test would notice `<` turning into `>`.
_NEAREST = ("Lt_LtE", "LtE_Lt", "Gt_GtE", "GtE_Gt", "Eq_NotEq", "NotEq_Eq", "Is_IsNot", "IsNot_Is")


class Mutant(NamedTuple):
    kind: str
    line_number: int
    source: str

    @property
    def changed_line(self):
        return self.source.split("\n")[self.line_number - 1].strip()


class MembershipNegator(Operator):
    """Swaps `in` and `not in`, which Cosmic Ray leaves alone."""

    def mutation_positions(self, node):
        if node.type == "comparison" and self._spelling(node) in ("in", "not in"):
            yield node.children[1].start_pos, node.children[1].end_pos

    def mutate(self, node, index):
        negated = "not in" if self._spelling(node) == "in" else "in"
        prefix = node.children[1].get_first_leaf().prefix
        node.children[1] = parso.parse(prefix + negated)
        return node

    @staticmethod
    def _spelling(comparison):
        return comparison.children[1].get_code().strip()

    @classmethod
    def examples(cls):
        return (Example("x in y", "x not in y"),)


class BoundReplacer(NumberReplacer):
    """Moves by one each number that is compared, is a modulus, or stands outside any function."""

    def mutation_positions(self, node):
        if node.type == "number" and self._is_bound(node):
            yield from super().mutation_positions(node)

    @staticmethod
    def _is_bound(number):
        if number.parent.type == "trailer":
            return False  # An index, or a call's only argument.
        return (
            number.search_ancestor("comparison") is not None
            or number.get_previous_leaf() == "%"
            or number.search_ancestor("funcdef") is None
        )


def mutants_of(source, kind):
    operators = [BoundReplacer()]
    if kind == COMPARISON:
        operators = [get_operator(f"core/ReplaceComparisonOperator_{name}")() for name in _NEAREST]
        operators.append(MembershipNegator())
    nodes = list(ast_nodes(get_ast(source)))
    for operator in operators:
        starts = [start for node in nodes for start, _ in operator.mutation_positions(node)]
        for occurrence, (line_number, _) in enumerate(starts):
            yield Mutant(kind, line_number, mutate_code(source, operator, occurrence))
