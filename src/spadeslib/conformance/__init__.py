"""The part of ``testing`` that needs no Hypothesis: invariants and conformance vectors."""
