"""`bardice`, saying on a pipe each throw that it tells a cup has counted."""

import os
import sys

from bardice.cli import main
from bardice.cups import Cups

if __name__ == "__main__":
    tell, told = Cups.tell, set()

    def tell_and_say(cups, cup, orders):
        if orders.fate and orders.fate.accepted and orders.fate not in told:
            told.add(orders.fate)
            os.write(sys.stdout.fileno(), f"accepted {orders.fate.entropy.hex()}\n".encode())
        tell(cups, cup, orders)

    Cups.tell = tell_and_say
    sys.exit(main())
