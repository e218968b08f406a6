"""Benchmarks of the service. Each starts its own server on loopback and stops by itself."""
