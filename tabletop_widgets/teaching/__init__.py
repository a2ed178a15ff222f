"""What a class needs, with no Jupyter: questions, experiments, pools, class files and lessons."""
