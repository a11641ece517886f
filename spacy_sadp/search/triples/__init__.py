"""Who did what: subjects, predicates and objects, read off the graph."""
