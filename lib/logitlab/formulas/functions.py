"""The built-in functions, by the names that the parser gives them."""

from collections.abc import Callable
from decimal import Decimal
from functools import partial, reduce

from logitlab.formulas import arrays, numbers
from logitlab.formulas.arrays import Array, Value, each, flat, paired
from logitlab.formulas.errors import FormulaError, ShapeError
from logitlab.formulas.numbers import HALF, ONE, TWO, Real, add, divide, exp, ln, negate, subtract

MAX_MATRIX_POWER = 8


def sigmoid(z: Real) -> Real:
    return divide(ONE, add(ONE, exp(negate(z))))


def sinh(a: Real) -> Real:
    return divide(subtract(exp(a), exp(negate(a))), TWO)


def cosh(a: Real) -> Real:
    return divide(add(exp(a), exp(negate(a))), TWO)


def smaller(a: Real, b: Real) -> Real:
    return b if numbers.larger(a, b) is a else a


OF_A_NUMBER: dict[str, Callable[[Real], Real]] = {
    "ln": ln,
    "sigmoid": sigmoid,
    "logit": lambda p: ln(divide(p, subtract(ONE, p))),
    "sqrt": lambda a: numbers.power(a, HALF),
    "abs": lambda a: numbers.multiply(a, numbers.sign(a)),
    "sign": numbers.sign,
    "factorial": numbers.factorial,
    "sinh": sinh,
    "cosh": cosh,
    "tanh": lambda a: divide(sinh(a), cosh(a)),
    "sech": lambda a: divide(ONE, cosh(a)),
    "sin": numbers.sin,
    "cos": numbers.cos,
    "tan": lambda a: divide(numbers.sin(a), numbers.cos(a)),
}
REDUCTIONS: dict[str, Callable[[Real, Real], Real]] = {
    "sum": add,
    "mean": add,
    "prod": numbers.multiply,
    "max": numbers.larger,
    "min": smaller,
}


def derivative(name: str, a: Real, order: int, tag: int) -> Real:
    """A function of a number, differentiated `order` times. `tag` is the first unused one."""
    if not order:
        return OF_A_NUMBER[name](a)
    return numbers.split(derivative(name, numbers.Dual(tag, a, ONE), order - 1, tag + 1), tag)[1]


def power(base: Value, exponent: Value) -> Value:
    height, width = arrays.shape(base)
    if min(height, width) == 1 or isinstance(exponent, Array):
        return paired(numbers.power, base, exponent)
    times = numbers.as_whole(exponent)
    if times is None or abs(times) > MAX_MATRIX_POWER:
        raise FormulaError("matrix-power", limit=MAX_MATRIX_POWER)
    if height != width and times > 0:
        return paired(numbers.power, base, exponent)
    factor = arrays.inverse(base) if times < 0 else base
    result: Value = arrays.diagonal([ONE] * height)
    for _ in range(abs(times)):
        result = arrays.matrix_product(result, factor)
    return result


def reduced(name: str, values: list[Value]) -> Value:
    if not values:
        if name not in ("sum", "prod"):
            raise FormulaError("which-index")
        return ONE if name == "prod" else numbers.ZERO
    result = reduce(partial(paired, REDUCTIONS[name]), values)
    return paired(divide, result, Decimal(len(values))) if name == "mean" else result


def reduced_array(name: str, a: Value, axis: Value | None = None) -> Value:
    if not isinstance(a, Array):
        raise FormulaError("which-index")
    if axis is None or arrays.is_column(a):
        return reduced(name, list(flat(a)))
    lines = arrays.transpose(a) if axis else a
    return reduced(name, [arrays.column(line) for line in arrays.rows_of(lines)])


def softmax(z: Value) -> Value:
    powers = each(exp, arrays.transpose(z) if arrays.is_column(z) else z)
    shares = arrays.matrix([divide(x, arrays.total(r)) for x in r] for r in arrays.rows_of(powers))
    return arrays.transpose(shares) if arrays.is_column(z) else shares


def length(a: Value) -> Value:
    if not isinstance(a, Array):
        raise ShapeError("needs-array", shape=arrays.described(a))
    return Decimal(len(a.rows))


def diag(*inputs: Value) -> Value:
    if min(arrays.shape(inputs[0])) > 1:
        return arrays.column(row[i] for i, row in enumerate(arrays.rows_of(inputs[0])) if row[i:])
    return arrays.diagonal([entry for a in inputs for entry in flat(a)])


def identity(size: Value) -> Value:
    count = numbers.whole(arrays.scalar(size))
    if not 0 < count <= 20:
        raise FormulaError("too-much-work")
    return arrays.diagonal([ONE] * count)


OF_ARRAYS: dict[str, Callable[..., Value]] = {
    "binom": partial(paired, numbers.binomial),
    "log": lambda a, base: paired(divide, each(ln, a), each(ln, base)),
    "norm": lambda a: numbers.power(arrays.total(numbers.power(x, TWO) for x in flat(a)), HALF),
    "diag": diag,
    "eye": identity,
    "inv": arrays.inverse,
    "pinv": arrays.pseudo_inverse,
    "len": length,
    "softmax": softmax,
    "sum": partial(reduced_array, "sum"),
    "prod": partial(reduced_array, "prod"),
    "mean": partial(reduced_array, "mean"),
    "max": lambda *inputs: reduced("max", list(inputs if inputs[1:] else flat(inputs[0]))),
    "min": lambda *inputs: reduced("min", list(inputs if inputs[1:] else flat(inputs[0]))),
}
