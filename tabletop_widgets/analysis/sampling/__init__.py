"""Monte Carlo: playing many games."""
