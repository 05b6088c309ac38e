"""The value of a formula at a point."""

from collections.abc import Iterator
from decimal import Decimal
from typing import TYPE_CHECKING

from logitlab.formulas import arrays, functions, numbers
from logitlab.formulas.arrays import Array, Value, each, paired
from logitlab.formulas.errors import FormulaError, Undefined
from logitlab.formulas.meanings import Through
from logitlab.formulas.numbers import ONE, ZERO, Dual, Real
from logitlab.formulas.tree import BLANK, E, Node

if TYPE_CHECKING:
    from logitlab.formulas.point import Indices, Key, Point

MOST_TERMS, LARGEST_MATRIX_POWER = 1000, 8
WORTH_KEEPING = ("over", "derivative", "apply", "limit")


def evaluate(node: Node, point: "Point", indices: "Indices") -> Value:
    try:
        if node.kind == "symbol":
            if node.name in indices and not node.parts:
                return Decimal(indices[node.name])
            return point.symbol_value(node, indices)
        point.spend(1)
        if node.kind not in WORTH_KEEPING:
            return _compute(node, point, indices)
        key = node, tuple(indices.items())
        if key not in point.known:
            point.known[key] = _compute(node, point, indices)
        return point.known[key]
    except FormulaError as error:
        # A fault inside a symbol's meaning is pointed out at the symbol.
        if error.position is None or node.kind == "symbol":
            error.position = node.at
        raise


def _compute(node: Node, point: "Point", indices: "Indices") -> Value:
    parts = node.parts
    match node.kind:
        case "number":
            value = numbers.literal(node.name.rstrip("%"))
            return value / 100 if node.name.endswith("%") else value
        case "pow" if parts[0] == E and "e" not in point.meanings.names:
            point.spend(point.digits // 20)
            return each(numbers.exp, _inside(evaluate(parts[1], point, indices), point))
        case "over":
            terms = [evaluate(parts[0], point, inner) for inner in _steps(node, point, indices)]
            return functions.fold(node.name, terms)
        case "derivative":
            return _derivative(parts[0], [point.key(v, indices) for v in parts[1:]], point, indices)
        case "apply":
            return _apply(node, point, indices)
        case "limit":
            return _limit(node, point, indices)
        case "entry":
            return point.entry(evaluate(parts[0], point, indices), node, indices)
        case "matrix" | "row":
            blocks = list(_blocks(node, point, indices))
            return arrays.stacked(blocks) if node.kind == "matrix" else arrays.side_by_side(blocks)
        case "cases":
            for result, condition in zip(parts[::2], parts[1::2], strict=True):
                if condition == BLANK or arrays.scalar(evaluate(condition, point, indices)):
                    return evaluate(result, point, indices)
            raise Undefined
        case "transpose":
            operand = evaluate(parts[0], point, indices)
            if arrays.is_column(operand) and _is_written_as_row(parts[0], point, indices):
                return operand
            return arrays.transpose(operand)
    if not parts:
        raise FormulaError("dots" if node.kind == "dots" else "subscript")
    return _combine(node, [evaluate(part, point, indices) for part in parts], point)


def _combine(node: Node, values: list[Value], point: "Point") -> Value:
    a, b = values[0], values[-1]
    match node.kind:
        case "add":
            return functions.fold("sum", values)
        case "neg":
            return each(numbers.negate, a)
        case "mul":
            if isinstance(a, Array) and isinstance(b, Array):
                point.spend(len(arrays.flat(a)))
                # Over the cases, p(1 − p) is entry by entry. But w x could be a dot product.
                if not node.name and arrays.is_entrywise("", a, b) and not _is_per_case(a, point):
                    raise FormulaError("two-columns")
            return arrays.multiply(node.name, a, b)
        case "div":
            return paired(numbers.divide, a, arrays.stretched(b, a))
        case "pow":
            point.spend(point.digits // 20)
            return _power(_inside(a, point), b)
        case "chain":
            return Decimal(all(map(arrays.related, values, node.relations, values[1:])))
        case "call" if (name := node.name.rstrip("'")) in functions.OF_A_NUMBER:
            point.spend(point.digits // 20)
            order = len(node.name) - len(name)
            return each(lambda x: _slope_of(name, x, order, point.depth + 1), _inside(a, point))
        case "call":
            return functions.OF_ARRAYS[node.name](*values)
    raise FormulaError("one-expression")


def _is_written_as_row(node: Node, point: "Point", indices: "Indices") -> bool:
    """`y.T @ X` is held as a column, like any NumPy vector, so its transpose is that column."""
    if node.kind not in ("mul", "div", "neg", "add"):
        return False
    for part in node.parts:
        value = evaluate(part, point, indices)
        if isinstance(value, Array):
            is_row = arrays.shape(value)[0] == 1 or _is_vector_at_matrix(node, point, indices)
            return is_row or _is_written_as_row(part, point, indices)
    return False


def _is_vector_at_matrix(node: Node, point: "Point", indices: "Indices") -> bool:
    if node.name != "@":
        return False
    left, right = (evaluate(part, point, indices) for part in node.parts)
    return arrays.is_column(left) and min(arrays.shape(right)) > 1


def _is_per_case(a: Value, point: "Point") -> bool:
    return "i" in point.meanings.indices and arrays.shape(a)[0] == len(point.values_of("i"))


def _inside(a: Value, point: "Point") -> Value:
    if point.forgets_minus and isinstance(a, Dual) and isinstance(a.slope, Decimal):
        return a if numbers.order(a.slope, -ONE) else Dual(a.tag, a.value, ONE)
    return a


def _slope_of(name: str, a: Real, order: int, tag: int) -> Real:
    if not order:
        return functions.OF_A_NUMBER[name](a)
    return numbers.split(_slope_of(name, Dual(tag, a, ONE), order - 1, tag + 1), tag)[1]


def _power(base: Value, exponent: Value) -> Value:
    height, width = arrays.shape(base)
    if min(height, width) == 1 or isinstance(exponent, Array):
        return paired(numbers.power, base, exponent)
    times = numbers.as_whole(exponent)
    if times is None or abs(times) > LARGEST_MATRIX_POWER:
        raise FormulaError("matrix-power", limit=LARGEST_MATRIX_POWER)
    if height != width and times > 0:
        return paired(numbers.power, base, exponent)
    factor = arrays.inverse(base) if times < 0 else base
    result: Value = arrays.diagonal([ONE] * height)
    for _ in range(abs(times)):
        result = arrays.matrix_product(result, factor)
    return result


def _steps(node: Node, point: "Point", indices: "Indices") -> Iterator["Indices"]:
    _, letter, first, last, *conditions = node.parts
    is_index = letter.name in point.meanings.indices
    own = point.values_of(letter.name) if is_index or last == BLANK else range(0)
    start = own.start if first == BLANK else point.whole(first, indices)
    stop = own.stop if last == BLANK else point.whole(last, indices) + 1
    if stop - start > MOST_TERMS:
        raise FormulaError("too-much-work")
    # A programmer counts the same cases from 0.
    is_shifted = point.meanings.is_closed and (start + 1, stop + 1) == (1, own.stop) and own.start
    for value in own if is_shifted else range(start, stop):
        point.spend(1)
        inner = {**indices, letter.name: value}
        if all(evaluate(condition, point, inner) for condition in conditions):
            yield inner


def _blocks(node: Node, point: "Point", indices: "Indices") -> Iterator[Value]:
    for part in node.parts:
        if part.kind == "over" and part.name == "run":
            yield from (evaluate(part.parts[0], point, at) for at in _steps(part, point, indices))
        else:
            yield evaluate(part, point, indices)


def _derivative(body: Node, variables: list["Key"], point: "Point", indices: "Indices") -> Value:
    """With respect to a vector, this is a gradient; twice, a Hessian."""
    if not variables:
        return evaluate(body, point, indices)
    key, *others = variables
    if layout := point.layout(key):
        slopes = [[_derivative(body, [k, *others], point, indices) for k in row] for row in layout]
        if isinstance(slopes[0][0], Array):
            return arrays.side_by_side([slope for row in slopes for slope in row])
        return arrays.table(map(arrays.scalar, row) for row in slopes)
    if isinstance(point.look_up(key, indices), Array):
        raise FormulaError("derivative")
    source = key
    while source not in point.held:
        pattern, meaning = point.meanings.find(*source)
        if not isinstance(meaning, Through):
            break
        source = point.key(
            point.meanings.formula(meaning.source), point.own_indices(pattern, source)
        )
    moved = point.nudged(source)

    def slope(a: Value) -> Value:
        return each(lambda entry: numbers.split(entry, moved.depth)[1], a)

    change = slope(_derivative(body, others, moved, indices))
    if source == key:
        return change
    return paired(numbers.divide, change, slope(moved.look_up(key, indices)))


def _apply(node: Node, point: "Point", indices: "Indices") -> Value:
    function, *inputs = node.parts
    name = (function.parts[0] if function.kind == "derivative" else function).name
    parameters = point.meanings.parameters[name, len(inputs)]
    if node.name and parameters[1:]:
        raise FormulaError("prime")
    inner = point
    for parameter, given in zip(parameters, inputs, strict=True):
        if given != parameter or parameter.name in indices:
            inner = inner.holding(parameter, evaluate(given, point, indices), indices)
    return _derivative(
        function, [inner.key(parameters[0], indices)] * len(node.name), inner, indices
    )


def _limit(node: Node, point: "Point", indices: "Indices") -> Value:
    """From two values, each so near the target that a settled one is right to every digit."""
    body, variable, target = node.parts
    goal, digits = point.number(target), point.digits
    if digits > numbers.PRECISIONS[1] or any(part.kind == "limit" for part in body.walk()):
        raise FormulaError("limit")
    found = []
    for side in {"+": [1], "-": [-1]}.get(node.name, [1, -1] if goal.is_finite() else [1]):
        with numbers.precision(5 * digits, watched=False):
            steps = [Decimal(side).scaleb(-size) for size in (digits, digits * 5 // 4)]
            places = [goal + h if goal.is_finite() else (1 / h).copy_sign(goal) for h in steps]
            near, nearer = (
                numbers.plain(
                    arrays.scalar(evaluate(body, point.holding(variable, x, indices), indices))
                )
                for x in places
            )
        if near == nearer or abs(near - nearer) < abs(nearer).scaleb(-digits * 9 // 10):
            found.append(+nearer)
        elif abs(nearer) < abs(near) / 1000:
            found.append(ZERO)
        elif abs(nearer) > abs(near) * Decimal("1.2"):
            found.append(numbers.INFINITY.copy_sign(nearer))
        else:
            raise FormulaError("limit")
    if numbers.order(found[0], found[-1]):
        raise Undefined
    return found[0]
