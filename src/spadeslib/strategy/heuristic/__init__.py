"""The decisions of ``HeuristicBot``. They read a ``HandState``, which holds what one seat knows."""
