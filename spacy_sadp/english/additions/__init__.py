"""What English treebanks have too little of, made by changing parsed sentences."""
