"""The decisions of ``HeuristicBot``. They read a ``Sight``, which holds what one seat knows."""
