"""Seeded awkward input, for the tests and for benchmarks/stress.py."""

import sys

_FRAGMENTS = [
    *"The cat that we saw wants to eat and sleep in of because Ann don't CANNOT gonna it's won’t".split(),  # noqa: SIM905
    *"# _ | = : > 1-2 3.1 0:root . . ! ? , ( ) \" ' -- ... [SEP] <s> <script> =1+1 a@b.co http://a.b/c?d".split(),  # noqa: SIM905
    *"\x00\x1b\x7f\x9b\u00ad\u200b\u200d\u202e\ufeff\ufffd\u0301\u0338\u0323\u00a8\u2126\ufb01\u0130\u1100\u1161\u11a8",
    *("e\u0301", "👩‍🍳", "❤️", "今天我们", "ภาษาไทย", "தமிழ்", "שלום", "مَرحبا", "\ufdfa", "x" * 300),
]
_SPACES = [
    "",
    "",
    *" " * 12,
    "  ",
    "\t",
    "\n",
    "\r\n",
    "\r",
    "\n\n",
    *"\x0b\x0c\x1c\x1f\x85\xa0\u2009\u2028\u2029\u3000",
]


def random_text(chance):
    def fragment():
        if chance.random() < 0.85:
            return chance.choice(_FRAGMENTS)
        code = chance.randrange(chance.choice([0x100, 0x3000, 0x10000, sys.maxunicode + 1]))
        return "?" if 0xD800 <= code <= 0xDFFF else chr(code)

    return "".join(fragment() + chance.choice(_SPACES) for _ in range(chance.randrange(8)))


def mutated(data, chance):
    """The bytes with a few stretches deleted, repeated, replaced or cut off."""
    for _ in range(chance.randint(1, 3)):
        start = chance.randrange(len(data) + 1)
        end = chance.choice([start, start + 1, start + 1, start + chance.randrange(40), len(data)])
        insertions = [b"", data[start:end] * 2, chance.randbytes(1), random_text(chance).encode()]
        insertions += [bytes([chance.choice(b"\t\n _|:.-#0123456789{}[]()<>=/!?&$")])] * 3
        data = data[:start] + chance.choice(insertions) + data[end:]
    return data
