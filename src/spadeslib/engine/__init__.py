"""Many tables at once: the bulk loop, its counts and observations, and all that touches numba.

numba compiles ``bulk``, ``counts`` and ``observations``, so they keep to the limits that
``rules/__init__.py`` lists. They and ``loading`` need neither numpy nor numba.
"""
