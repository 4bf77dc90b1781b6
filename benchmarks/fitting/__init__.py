"""Fitting the weights by which the prose steps rank: python -m benchmarks.fitting FOLDER"""
