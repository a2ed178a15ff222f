"""What a class needs, with no Jupyter: trials, answers, result codes, class files and pooling."""
