"""Numbers on the scale of a user's response, which may be years, prices or tiny rates."""


def response_text(value: float) -> str:
    return f"{value:.2f}" if 1 <= abs(value) < 1e15 else f"{value:.3g}"
