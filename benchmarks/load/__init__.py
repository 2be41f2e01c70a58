"""The servers and clients of benchmarks/server.py. Everything stays on loopback."""
