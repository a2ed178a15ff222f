"""The lessons' sources, and what makes both editions from them: python -m course [NUMBER...]"""
