"""Word vectors from a pretrained transformer, or from a BiLSTM."""
