"""Teaches gdb about GPU threads, which the reference engine runs as fibers."""
