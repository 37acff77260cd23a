#!/usr/bin/env python3
"""Derives the math library's polynomials, and prints Coefficients.h.

    pip install mpmath
    python3 coefficients.py | clang-format-22 --assume-filename=Coefficients.h > Coefficients.h

Each is a weighted minimax fit, by Remez's exchange on a grid of Chebyshev points. The weight turns
the polynomial's error into that of the function built on it. The leading coefficients are rounded
one at a time and the rest refitted, so that later ones absorb the rounding.
"""

import itertools
import struct

import mpmath as mp

mp.mp.dps = 60
GRID_POINTS_PER_TERM = 12
REFITTED_TERMS = 3
HALF = mp.mpf(1) / 2


def round_to(kind, value):
    return struct.unpack("f", struct.pack("f", value))[0] if kind == "float" else float(value)


def literal(kind, value):
    return f"{value:.8e}F" if kind == "float" else f"{value:.16e}"


def alternating_peaks(errors, count):
    runs = itertools.groupby(range(len(errors)), key=lambda i: errors[i] > 0)
    peaks = [max(run, key=lambda i: abs(errors[i])) for _, run in runs]
    while len(peaks) > count:
        peaks.pop(0 if abs(errors[peaks[0]]) < abs(errors[peaks[-1]]) else -1)
    return peaks


def minimax(points, terms):
    """Fits points (x, y, weight); gives the coefficients from degree 0 up, and the worst error."""
    peaks = [round(i * (len(points) - 1) / terms) for i in range(terms + 1)]
    best = None
    for _ in range(12):
        chosen = [points[i] for i in peaks]
        rows = [
            [x**k for k in range(terms)] + [(-1) ** i / w] for i, (x, _, w) in enumerate(chosen)
        ]
        *fitted, level = mp.lu_solve(mp.matrix(rows), mp.matrix([y for _, y, _ in chosen]))
        errors = [w * (mp.polyval(fitted[::-1], x) - y) for x, y, w in points]
        worst = max(map(abs, errors))
        if best is None or worst < best[1]:
            best = fitted, worst
        peaks = alternating_peaks(errors, terms + 1)
        if worst < 1.02 * abs(level) or len(peaks) <= terms:
            break
    return best


def fit(kind, terms, low, high, function, weight=None):
    """Gives rounded coefficients and their worst error. With no weight, the error is relative."""
    count = GRID_POINTS_PER_TERM * terms
    low, high = mp.mpf(low), mp.mpf(high)
    grid = [low + (high - low) * mp.sinpi((i + HALF) / (2 * count)) ** 2 for i in range(count)]
    values = [(x, function(x)) for x in grid]
    samples = [(x, y, abs(weight(x) if weight else 1 / y)) for x, y in values]
    points, rounded = samples, []
    for done in range(min(REFITTED_TERMS, terms - 1)):
        rounded.append(round_to(kind, minimax(points, terms - done)[0][0]))
        points = [(x, (y - rounded[-1]) / x, abs(w * x)) for x, y, w in points]
    rounded += [round_to(kind, c) for c in minimax(points, terms - len(rounded))[0]]
    return rounded, max(abs(w * (mp.polyval(rounded[::-1], x) - y)) for x, y, w in samples)


def braces(kind, values):
    return "{" + ", ".join(literal(kind, value) for value in values) + "}"


def emit(name, meaning, function, weight=None, **shapes):
    """Prints one polynomial for each type in `shapes`, whose value is (terms, low, high)."""
    print(f"\n// {meaning}")
    if len(shapes) > 1:
        print(f"template <typename T> constexpr T {name}[] = {{0}};")
    for kind, shape in shapes.items():
        coefficients, error = fit(kind, *shape, function, weight)
        special = f"template <> inline constexpr {kind} {name}<{kind}>"
        head = special if len(shapes) > 1 else f"constexpr {kind} {name}"
        print(f"// On [{float(shape[1]):.4g}, {float(shape[2]):.4g}], error {float(error):.1e}.")
        print(f"{head}[] = {braces(kind, coefficients)};")


def both(float_terms, double_terms, low, high):
    return {"float": (float_terms, low, high), "double": (double_terms, low, high)}


def exponentials():
    half_ln2 = mp.ln2 / 2 + 0.0001
    emit(
        "expTerms",
        "exp(r) = 1 + r + r^2 P(r)",
        lambda r: (mp.expm1(r) - r) / r**2,
        lambda r: r**2 / mp.exp(r),
        **both(5, 10, -half_ln2, half_ln2),
    )
    emit(
        "expm1Terms",
        "exp(r) - 1 = r + r^2 P(r)",
        lambda r: (mp.expm1(r) - r) / r**2,
        lambda r: r,
        **both(6, 11, -half_ln2, half_ln2),
    )
    emit(
        "exp2Terms",
        "2^r = 1 + r P(r)",
        lambda r: (2**r - 1) / r,
        lambda r: r / 2**r,
        **both(6, 11, -0.5, 0.5),
    )
    emit(
        "exp10Terms",
        "10^r = 1 + r P(r)",
        lambda r: (10**r - 1) / r,
        lambda r: r / 10**r,
        **both(6, 12, -0.1506, 0.1506),
    )
    emit(
        "sinhTerms",
        "sinh(x) = x + x z P(z), z = x^2",
        lambda z: (mp.sinh(mp.sqrt(z)) / mp.sqrt(z) - 1) / z,
        lambda z: z,
        **both(3, 7, 0, 1),
    )
    emit(
        "tanhTerms",
        "tanh(x) = x + x z P(z), z = x^2",
        lambda z: (mp.tanh(mp.sqrt(z)) / mp.sqrt(z) - 1) / z,
        lambda z: z,
        **both(5, 11, 0, 0.625**2),
    )


def logarithms():
    emit(
        "log1pTerms",
        "log(1 + f) = f + f^2 P(f)",
        lambda f: (mp.log1p(f) - f) / f**2,
        lambda f: f**2 / mp.log1p(f),
        float=(9, mp.sqrt(HALF) - 1, mp.sqrt(2) - 1),
    )
    top = (3 - 2 * mp.sqrt(2)) ** 2

    def ratio(z):
        return 2 * mp.atanh(mp.sqrt(z)) / mp.sqrt(z)

    emit(
        "atanhTerms",
        "2 atanh(s) = 2 s + s z P(z), z = s^2",
        lambda z: (ratio(z) - 2) / z,
        lambda z: z / 2,
        double=(7, 0, top),
    )
    emit(
        "wideAtanhTerms",
        "2 atanh(s) = 2 s + s z (2/3 + z P(z)), z = s^2",
        lambda z: ((ratio(z) - 2) / z - mp.mpf(2) / 3) / z,
        lambda z: z * z / 2,
        double=(7, 0, top),
    )
    emit(
        "log2Terms",
        "2 atanh(s) / log(2) = s P(z), z = s^2",
        lambda z: ratio(z) / mp.ln2,
        double=(5, 0, top),
    )


def trigonometry():
    tops = {"float": 0.8**2, "double": 0.786**2}  # Beyond pi/4, as the quotient is inexact.
    emit(
        "sinTerms",
        "sin(r) = r + r z P(z), z = r^2",
        lambda z: (mp.sinc(mp.sqrt(z)) - 1) / z,
        lambda z: z,
        float=(3, 0, tops["float"]),
        double=(6, 0, tops["double"]),
    )
    emit(
        "cosTerms",
        "cos(r) = 1 + z P(z), z = r^2",
        lambda z: (mp.cos(mp.sqrt(z)) - 1) / z,
        lambda z: z,
        float=(4, 0, tops["float"]),
        double=(7, 0, tops["double"]),
    )


def erfcx(x):
    return mp.exp(x * x) * mp.erfc(x)


def erfinv_ratio(w):
    """erfinv(x) / x, where w = -log(1 - x^2)."""
    x = mp.sqrt(-mp.expm1(-w))
    log_complement = -w - mp.log1p(x)
    return mp.findroot(lambda t: mp.log(mp.erfc(t)) - log_complement, mp.sqrt(w)) / x


def error_functions():
    emit(
        "erfTerms",
        "erf(x) = x + x P(z), z = x^2",
        lambda z: mp.erf(mp.sqrt(z)) / mp.sqrt(z) - 1,
        lambda z: 1,
        **both(6, 12, 0, 1),
    )
    emit(
        "erfTailTerms",
        "erfc(1 + u) = 2^P(u)",
        lambda u: mp.log(mp.erfc(1 + u), 2),
        lambda u: mp.erfc(1 + u) + 1e-15,
        float=(7, 0, 3),
        double=(18, 0, 5),
    )

    def scaled(q):
        x = 3 * (1 + q) / (1 - q)
        return ((x + HALF) * erfcx(x) - HALF) / ((1 + q) / 2)

    emit(
        "erfcxTerms",
        "(x + 1/2) erfcx(x) = 1/2 + u P(2 u - 1), u = x / (x + 3)",
        scaled,
        lambda q: 1 + q,
        **both(11, 24, -1, 1),
    )
    emit(
        "erfinvTerms",
        "erfinv(x) = x P(w - 3), w = -log(1 - x^2)",
        lambda v: erfinv_ratio(v + 3),
        **both(11, 24, -3, 3),
    )
    for name, low, mid, high in ("Near", 6, 10, 16), ("Far", 16, 32, 64), ("Last", 64, 256, 745):
        emit(
            f"erfinv{name}TailTerms",
            f"erfinv(x) = x sqrt(w) P(log(w / {mid})), w = -log(1 - x^2)",
            lambda v, m=mid: erfinv_ratio(m * mp.exp(v)) / mp.sqrt(m * mp.exp(v)),
            double=(22, mp.log(low / mid), mp.log(high / mid)),
        )


def gamma():
    emit(
        "gammaTerms",
        "1 / gamma(1 + f) = 1 + f P(f)",
        lambda f: (mp.rgamma(1 + f) - 1) / f,
        lambda f: f,
        double=(16, -0.5, 0.5),
    )


BESSEL_EDGES = [0.5, 0.75, 1.125, 1.6875, 2.5, 3.5, 5, 6.5, 8]
BESSEL_PIECE_TERMS = 17


def bessel_pieces(name, function, zeros):
    print(f"\nconstexpr BesselPiece {name}[] = {{")
    for low, high in itertools.pairwise(BESSEL_EDGES):
        centre = (low + high) / 2
        zero = min(zeros, key=lambda z, centre=centre: abs(z - centre))
        terms, error = fit(
            "double",
            BESSEL_PIECE_TERMS,
            low - centre,
            high - centre,
            lambda t, c=centre, z=zero: function(c + t) / (c + t - z),
        )
        parts = braces("double", [float(zero), float(zero - float(zero))])
        print(f"// Error {float(error):.1e}.\n{{{centre}, {parts}, {braces('double', terms)}}},")
    print("};")


def bessel_of_order(n):
    def hankel(v):
        x = 8 / mp.sqrt(v)
        return mp.hankel1(n, x) * mp.sqrt(mp.pi * x / 2) / mp.expj(x - (2 * n + 1) * mp.pi / 4)

    def regular_y(z):
        x = mp.sqrt(z)
        return (mp.bessely(n, x) - 2 / mp.pi * (mp.log(x) * mp.besselj(n, x) - n / x)) / x**n

    power = "x " * n
    emit(
        f"j{n}Terms",
        f"J{n}(x) = {power}P(x^2)",
        lambda z: mp.besselj(n, mp.sqrt(z)) / mp.sqrt(z) ** n,
        double=(7, 0, 0.25),
    )
    emit(
        f"y{n}Terms",
        f"Y{n}(x) = 2/pi (log(x) J{n}(x){' - 1/x' * n}) + {power}P(x^2)",
        regular_y,
        double=(7, 0, 0.25),
    )
    kinds = ("j", mp.besselj, mp.besseljzero), ("y", mp.bessely, mp.besselyzero)
    for kind, function, zero in kinds:
        zeros = [zero(n, k) for k in (1, 2, 3)]
        bessel_pieces(f"{kind}{n}Pieces", lambda x, f=function: f(n, x), zeros)
    form = f"of (J{n} + i Y{n})(x) sqrt(pi x / 2) / exp(i (x - {2 * n + 1} pi/4))"
    emit(
        f"hankel{n}RealTerms",
        f"P(64 / x^2) is the real part {form}",
        lambda v: hankel(v).real,
        double=(12, 0, 1),
    )
    emit(
        f"hankel{n}ImaginaryTerms",
        f"P(64 / x^2) / x is the imaginary part {form}",
        lambda v: hankel(v).imag * 8 / mp.sqrt(v),
        lambda v: mp.sqrt(v) / 8,
        double=(12, 0, 1),
    )
    emit(
        f"i{n}Terms",
        f"I{n}(x) = {power}P(x^2)",
        lambda z: mp.besseli(n, mp.sqrt(z)) / mp.sqrt(z) ** n,
        double=(16, 0, 64),
    )
    emit(
        f"i{n}TailTerms",
        f"I{n}(x) = exp(x) P(16 / x - 1) / sqrt(x)",
        lambda v: mp.besseli(n, 16 / (v + 1)) * mp.exp(-16 / (v + 1)) * mp.sqrt(16 / (v + 1)),
        double=(24, -1, 1),
    )


def bessel():
    print(f"""
// Between two edges, a Bessel function is (x - zero) P(x - centre): accurate near its zero.
constexpr double besselEdges[] = {{{", ".join(map(str, BESSEL_EDGES))}}};
struct BesselPiece {{
  double centre;
  double zero[2];
  double terms[{BESSEL_PIECE_TERMS}];
}};""")
    bessel_of_order(0)
    bessel_of_order(1)


if __name__ == "__main__":
    print("// Made by coefficients.py: do not edit. Coefficients run from degree 0 up.")
    print("#pragma once\n\nnamespace crosslane::math {")
    for family in exponentials, logarithms, trigonometry, error_functions, gamma, bessel:
        family()
    print("\n} // namespace crosslane::math")
