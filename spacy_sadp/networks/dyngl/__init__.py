"""DynGL: all edges are scored at once, after a GNN over a learned structure."""
