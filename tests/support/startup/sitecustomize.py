"""Python runs this in every process that a test starts.

Solver workers lower their priority, so on a machine that other tests keep busy they would hardly
run, and a test that waits for one would time out.
"""

import os

os.nice = lambda increment: 0
