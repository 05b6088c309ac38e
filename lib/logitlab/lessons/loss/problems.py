"""Chapter 4's pencil problems."""

from math import exp, log

from logitlab.practice.problems import Part, Posed, Slip, problem
from logitlab.practice.problems.writing import equals, num, sigma


def _bettor(name: str, ones: int, p: float) -> Part:
    n = ones + 1
    total = -ones * log(p) - log(1 - p)
    return Part(
        name,
        f"What is the {name} model's log loss?",
        lambda r: (-ones * r(log(p)) - r(log(1 - p))) / n,
        [
            Slip("lost-mean", total, "That is the sum of the costs. The loss is their mean."),
            Slip(
                "ones-only",
                -log(p),
                "That charges −ln p for every case. The case labelled 0 costs −ln(1 − p).",
            ),
            Slip(
                "log-base-ten",
                total / n / log(10),
                "That uses logarithms to base 10. Use the natural logarithm, the ln key.",
            ),
            Slip(
                "loss-for-likelihood",
                -total / n,
                "That is the mean log-likelihood. The loss has the opposite sign.",
            ),
            Slip(
                "loss-as-accuracy",
                1 / n,
                "That is the share of wrong predictions. The log loss looks at the probabilities.",
            ),
        ],
    )


@problem("loss-bet", "Cautious or bold", ones=[3, 4, 7, 9], bold=[0.99, 0.995, 0.999, 0.9999])
def bet(ones: int, bold: float) -> Posed:
    n = ones + 1
    cautious = ones / n

    def worked(p: float) -> str:
        loss = (-ones * log(p) - log(1 - p)) / n
        return (
            f"gives the truth ${num(p)}$ for each 1, and ${num(1 - p)}$ for the 0:\n\n"
            rf"$$\frac{{-{ones} \ln({num(p)}) - \ln({num(1 - p)})}}{{{n}}} {equals(loss)}.$$"
        )

    return Posed(
        f"Of {n} cases, one has the label 0 and the rest have the label 1. A cautious model gives "
        f"each of them $p = {num(cautious)}$. A bold one gives each $p = {bold}$. Both predict 1 "
        f"every time, so both get {ones} of the {n} right.",
        [_bettor("cautious", ones, cautious), _bettor("bold", ones, bold)],
        f"The cautious model {worked(cautious)}\n\nThe bold one {worked(bold)}\n\n"
        "One confident mistake costs more than all the confident successes save. The loss is "
        "lowest when $p$ is the true share of 1s, as it was for the barrel, so it rewards an "
        "honest probability.",
    )


@problem("loss-wrong-side", "On the wrong side", y=[0, 1], size=[2, 1, 1.5, 2.5, 0.8, 1.2, 1.8])
def wrong_side(y: int, size: float) -> Posed:
    z = -size if y else size
    p, cost = sigma(z), log(1 + exp(size))
    bend = p * (1 - p)
    return Posed(
        f"A case has the label $y = {y}$, but the model gives it the score $z = {z}$.",
        [
            Part(
                "cost",
                "What is its log cost?",
                lambda r: -log(r(sigma(-size))),
                [
                    Slip(
                        "swapped-classes",
                        lambda r: -log(r(sigma(size))),
                        "That is what it would cost with the other label.",
                    ),
                    Slip(
                        "log-base-ten",
                        cost / log(10),
                        "That uses a logarithm to base 10. Use the natural logarithm, the ln key.",
                    ),
                    Slip(
                        "loss-for-likelihood",
                        -cost,
                        "That is the case's log-likelihood. Its cost has the opposite sign.",
                    ),
                ],
            ),
            Part(
                "slope",
                "What is the cost's slope, $dc/dz$?",
                lambda r: r(sigma(z, r)) - y,
                [
                    Slip(
                        "lost-sign",
                        y - p,
                        "That is y − p. Ask yourself whether a higher score makes this case cost "
                        "more or less.",
                    ),
                    Slip(
                        "score-for-probability",
                        z - y,
                        "That is the score minus the label. The slope uses the probability.",
                    ),
                ],
            ),
            Part(
                "squared",
                "What would the slope be with the squared error, $(y - p)^2$, as the cost?",
                lambda r: 2 * (r(p) - y) * r(r(p) * (1 - r(p))),
                [
                    Slip(
                        "lost-chain-link",
                        2 * (p - y),
                        "That is the slope with respect to p. Multiply it by the sigmoid's slope.",
                    ),
                    Slip(
                        "lost-factor",
                        (p - y) * bend,
                        "That is half the slope. The slope of u² is 2u.",
                    ),
                    Slip(
                        "lost-inner-minus",
                        2 * (y - p) * bend,
                        "That has the wrong sign. Inside the square, y − p falls as p rises.",
                    ),
                ],
            ),
        ],
        rf"The probability is $p = \sigma({z}) {equals(p)}$. The cost is minus the log of the "
        "probability given to the truth:\n\n"
        rf"$$c = -\ln({'p' if y else '1 - p'}) {equals(cost)}.$$"
        f"\n\nIts slope is the plain error, $p - {y} {equals(p - y)}$. "
        f"For squared error, the chain "
        "rule brings in the sigmoid's slope:\n\n"
        rf"$$2\,(p - {y})\,p\,(1 - p) {equals(2 * (p - y) * bend)}.$$"
        "\n\nThat is a much weaker push, and far out on the wrong side it fades to nothing.",
    )
