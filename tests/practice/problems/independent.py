"""Each problem's answers, found another way: by searching, nudging and counting cases."""

import numpy as np
from scipy.optimize import brentq, minimize_scalar
from scipy.special import expit, logit, softmax
from scipy.stats import bernoulli


def slope(f, at, h=1e-5):
    return (f(at + h) - f(at - h)) / (2 * h)


def bend(f, at, h=1e-3):
    return (f(at + h) - 2 * f(at) + f(at - h)) / h**2


def lowest(f, low, high):
    return minimize_scalar(f, bounds=(low, high), options={"xatol": 1e-9}).x


def log_loss(y, p):
    return -np.mean(bernoulli.logpmf(y, p))


def labels(ones, n):
    return np.arange(n) < ones


def odds_of(p):
    return np.exp(logit(p))


def linear_misses(w0, w1, xs, misses):
    return misses[-1], np.mean(np.square(misses))


def linear_constant(low, gap, reach):
    def loss(w):
        return np.mean((np.array([low, low + gap, low + reach]) - w) ** 2)

    return slope(loss, 1), lowest(loss, 0, 30)


def sigmoid_chances(percent, added):
    return percent / (100 - percent), logit(percent / 100), expit(logit(percent / 100) + added)


def sigmoid_loan(w0, w1):
    p = expit(w0 + w1 * np.arange(30))
    return p[0], odds_of(p[3]) / odds_of(p[2]), np.argmax(p > 0.5)


def sigmoid_crossing(w0, w1, threshold):
    return [brentq(lambda x, p=p: expit(w0 + w1 * x) - p, 0, 99) for p in (0.5, threshold)]


def likelihood_two_barrels(reds, blues, first, second):
    a, b = (bernoulli.pmf(labels(reds, reds + blues), p).prod() for p in (first, second))
    return a, a / b


def likelihood_coin(tosses):
    def ell(p):
        return bernoulli.logpmf([toss == "H" for toss in tosses], p).sum()

    best = lowest(lambda p: -ell(p), 0, 1)
    return slope(ell, 0.5), best, ell(best)


def loss_bet(ones, bold):
    y = labels(ones, ones + 1)
    return log_loss(y, y.mean()), log_loss(y, bold)


def loss_wrong_side(y, size):
    z = size * (1 - 2 * y)
    log_slope = slope(lambda z: log_loss(y, expit(z)), z)
    return log_loss(y, expit(z)), log_slope, slope(lambda z: (y - expit(z)) ** 2, z)


def descent_links(p, y, x):
    along_weight = slope(lambda w: log_loss(y, expit(logit(p) + w * x)), 0)
    return slope(lambda p: log_loss(y, p), p), slope(expit, logit(p)), along_weight


def descent_share(counts):
    return [lowest(lambda w: log_loss(labels(*counts), expit(w)), -5, 5)]


def descent_first_step(xs, ys, rate):
    g0, g1 = (slope(lambda w, x=x: log_loss(ys, expit(w * np.array(x))), 0) for x in (1, xs))
    return g0, g1, -rate * g1


def descent_way_back(mean, s, v0, v1):
    x = np.array([3, 40])
    return np.polyfit(x, v0 + v1 * (x - mean) / s, 1)


def decisions_screening(ill, tenths_found, one_in):
    y = labels(ill, 1000)
    said = np.r_[np.arange(ill) % 10 < tenths_found, np.arange(1000 - ill) % one_in == 0]
    return said[y].mean(), y[said].mean(), np.mean(said == y), np.mean(~y)


def decisions_prices(alarm, miss, p):
    def costs(p):
        return np.array([[miss, 0], [0, alarm]]) @ [p, 1 - p]

    return *costs(p), brentq(lambda p: np.diff(costs(p))[0], 0, 1)


def newton_one_jump(ones, p):
    def loss(w):
        return log_loss(labels(ones, 10), expit(w))

    w = logit(p)
    return slope(loss, w), w - slope(loss, w) / bend(loss, w)


def newton_barrel(n, p):
    y = labels(round(n * p), n)
    h = bend(lambda w: log_loss(y, expit(w)), logit(p))
    return h, (n * h) ** -0.5, y.std() / np.sqrt(n)


def newton_longer_loan(w1, months, risk):
    longer = expit(logit(risk) + w1 * months)
    return odds_of(longer) / odds_of(risk), longer


def separation_two_points(odds):
    def fit(price):
        return lowest(lambda w: np.logaddexp(0, -w) + price / 2 * w**2, 0, 20)

    price = brentq(lambda price: odds_of(expit(fit(price))) - odds, 1e-4, 5)
    return fit(price), price


def separation_decay(price, rate, w0, w1, g0, g1):
    return w0 - rate * g0, w1 - rate * slope(lambda w: g1 * w + price / 2 * w**2, w1)


def separation_translate(n, c, wanted):
    """Where C × n × J + w²/2 and J + λw²/2 are in proportion."""
    return 0.5 / (c * n) / 0.5, brentq(lambda c: 0.5 / (c * n) - wanted / 2, 1e-6, 1e3)


def softmax_shares(base, gaps):
    p = softmax(base + np.array(gaps))
    return p[0], -np.log(p[1])


def softmax_step(x, slowness):
    case, nudges = np.array([1, x]), np.eye(6).reshape(6, 2, 3)
    gradient = [slope(lambda t, n=n: -np.log(softmax(case @ (t * n))[0]), 0) for n in nudges]
    z = case @ -np.reshape(gradient, (2, 3)) / slowness
    return z[0], z[1], softmax(z)[0]


def project_season(birds, sent, wrong, lab, error):
    def cost(error):
        return np.mean([lab] * sent + [error] * wrong + [0] * (birds - sent - wrong))

    return cost(error), brentq(lambda error: cost(error) - lab, 0, 1e5)


def project_cheap_errors(lab, error, z):
    def call(p):
        return error * np.minimum(p, 1 - p)

    top = brentq(lambda p: call(p) - lab, 0.5, 1)
    return top, call(expit(z)), call(np.linspace(0, 1, 101)).max()
