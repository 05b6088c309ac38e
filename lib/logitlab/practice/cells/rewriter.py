"""Rewrites a learner's code, so that it behaves in the browser as it would in a notebook.

Chosen operators and calls go through hooks, which can report an overflow. Where NumPy's default
integer has 32 bits, values are also widened to 64 on their way into and out of an operation.
"""

import ast
from collections.abc import Callable, Mapping
from copy import deepcopy
from typing import Any

from logitlab.practice.cells import integers
from logitlab.practice.cells.syntax import name_of

# The key "__pow__" replaces `a ** b` by `hook(a, b)`, and "__ipow__" does so in `a **= b`.
# Any other key is a function's name: "exp" replaces `np.exp(a)` by `hook(np.exp, a)`.
Hooks = Mapping[str, Callable[..., Any]]
OPERATORS: dict[type[ast.operator], str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.Div: "truediv",
    ast.FloorDiv: "floordiv",
    ast.Mod: "mod",
    ast.Pow: "pow",
    ast.MatMult: "matmul",
}


def rewrite(
    tree: ast.Module, namespace: dict[str, Any], hooks: Hooks, widen: bool = True
) -> ast.Module:
    """Change the tree in place, and add the names that it now needs to the namespace."""
    namespace |= {"__hooks__": hooks, "__integers__": integers}
    Rewriter(hooks, widen and integers.needs_widening(tree)).visit(tree)
    return ast.fix_missing_locations(tree)


class Rewriter(ast.NodeTransformer):
    def __init__(self, hooks: Hooks, widen: bool) -> None:
        self.hooks, self.widen = hooks, widen

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        node.left, node.right = self.operand(node.left), self.operand(node.right)
        key = f"__{OPERATORS.get(type(node.op))}__"
        if key in self.hooks:
            return self.result(_call(_hook(key), [node.left, node.right], node))
        return self.result(node)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.stmt:
        key, can_repeat = f"__i{OPERATORS.get(type(node.op))}__", _has_no_call(node.target)
        self.generic_visit(node)
        if key not in self.hooks or not can_repeat:
            return node
        before = deepcopy(node.target)
        before.ctx = ast.Load()
        value = _call(_hook(key), [before, node.value], node)
        return ast.copy_location(ast.Assign([node.target], value), node)

    def visit_Call(self, node: ast.Call) -> ast.expr:
        name, can_repeat = name_of(node.func), _has_no_call(node.func)
        self.generic_visit(node)
        if self.widen:
            _widen_arguments(node, name, can_repeat)
        if name in self.hooks and not name.startswith("__"):
            node.func, node.args = _hook(name), [node.func, *node.args]
        return node if integers.MAY_RETURN_ARGUMENT.fullmatch(name) else self.result(node)

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        if self.widen and isinstance(node.left, ast.Attribute) and node.left.attr == "dtype":
            node.left.value = _widening("widen_operand", node.left.value)
            node.comparators = [_widen_type(other) for other in node.comparators]
        return node

    def visit_MatchValue(self, node: ast.MatchValue) -> ast.pattern:
        return node  # a pattern may hold no call

    def operand(self, node: ast.expr) -> ast.expr:
        may_be_narrow = self.widen and not isinstance(node, ast.BinOp | ast.Constant)
        visited: ast.expr = self.visit(node)
        return _widening("widen_operand", visited) if may_be_narrow else visited

    def result(self, node: ast.expr) -> ast.expr:
        return _widening("widen_result", node) if self.widen else node


def _widen_arguments(call: ast.Call, name: str, can_repeat: bool) -> None:
    if integers.TAKES_A_TYPE.fullmatch(name):
        call.args = [_widen_type(argument) for argument in call.args]
    elif can_repeat and integers.MAY_GROW.fullmatch(name):
        # The second argument of a sum or a product is an axis.
        operands = 1 if name.endswith(("sum", "prod")) else 2
        for index, argument in enumerate(call.args[:operands]):
            if not isinstance(argument, ast.Starred):
                call.args[index] = _widening("widen_argument", argument, call.func)
    for keyword in call.keywords:
        if keyword.arg == "dtype":
            keyword.value = _widen_type(keyword.value)


def _widen_type(node: ast.expr) -> ast.expr:
    is_int = isinstance(node, ast.Name) and node.id == "int"
    return _from_integers("int64") if is_int else node


def _widening(function: str, node: ast.expr, *more: ast.expr) -> ast.expr:
    return _call(_from_integers(function), [node, *more], node)


def _from_integers(name: str) -> ast.expr:
    return ast.Attribute(ast.Name("__integers__", ast.Load()), name, ast.Load())


def _hook(key: str) -> ast.expr:
    return ast.Subscript(ast.Name("__hooks__", ast.Load()), ast.Constant(key), ast.Load())


def _call(function: ast.expr, arguments: list[ast.expr], replaced: ast.AST) -> ast.expr:
    return ast.copy_location(ast.Call(function, arguments, []), replaced)


def _has_no_call(node: ast.expr) -> bool:
    """Whether it is safe to evaluate twice."""
    return not any(isinstance(part, ast.Call) for part in ast.walk(node))
