"""Many games of Golf side by side, compiled: for learning, and for training `expert`."""
