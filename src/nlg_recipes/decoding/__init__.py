"""Beam search, and the constraints and checks that steer it."""
