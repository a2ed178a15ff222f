"""What games share: kept dice, hands, tricks, grids. Each part is written once."""
