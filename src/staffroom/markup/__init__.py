"""Text, formulas and pictures as HTML in which nothing can run or reach the network."""
