"""The training loop, which knows no football.

Its modules, like each system's networks, import JAX, which is slow to load and optional. So import them inside the
function that trains, after `extra.require_neural()`.
"""
