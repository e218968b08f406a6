"""The one opinion behind both hints and the coach, so that they cannot contradict each other."""
