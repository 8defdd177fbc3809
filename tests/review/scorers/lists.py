"""Two lists with something to learn: in them a clinic is never the dispensary of the same name."""

import random

SIZE = 90
HEADER = "id,name,district\n"


def village(n):
    """Unlike every other, so that no record has a second candidate worth the name."""
    letters = random.Random(n)
    return "".join(letters.choice("bdfgjklmnprstvwz") + letters.choice("aeiou") for _ in range(5)).title()


def is_twin(n):
    return n % 3 > 0


def files(first=0):
    numbers = range(first, first + SIZE)
    left = [f"L{n},{village(n)} Clinic,Gaya\n" for n in numbers]
    right = [f"R{n},{village(n)} {'Health Clinic' if is_twin(n) else 'Dispensary'},Gaya\n" for n in numbers]
    return HEADER + "".join(left), HEADER + "".join(right)


def crosswalk(numbers, says_same=is_twin):
    rows = [f"L{n},R{n},{'same' if says_same(n) else 'different'}\n" for n in numbers]
    return "left_id,right_id,verdict\n" + "".join(rows)
