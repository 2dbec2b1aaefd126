"""Simulated experts rate proposals through mining sessions: does the search find what they like?"""
