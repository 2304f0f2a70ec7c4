"""Run a simulation on a Dask cluster. This one is two processes on this machine."""

from distributed import Client, LocalCluster

import spadeslib as sp

if __name__ == "__main__":
    # Port 0 is any free one. Even with no dashboard, Dask would ask for 8787.
    cluster = LocalCluster(n_workers=2, host="127.0.0.1", dashboard_address="127.0.0.1:0")
    with cluster, Client(cluster) as client:
        print(sp.simulate("short", "heuristic", games=100, seed=1, executor=client.get_executor()))
