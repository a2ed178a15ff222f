"""Makes fresh seeds repeat from run to run, in each kernel and server that a test starts."""

import random
import secrets

secrets.randbits = random.Random(0).getrandbits
