"""What the built-in bots decide.

numba compiles these functions, so they keep to the limits that ``rules/__init__.py`` lists.
"""
