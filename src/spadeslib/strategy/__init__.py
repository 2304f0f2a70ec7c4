"""What the built-in bots decide, and the loop that plays games in bulk.

numba compiles these functions, so they keep to the limits that ``rules/__init__.py`` lists.
"""
