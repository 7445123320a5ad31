"""Gating on what is new: baselines, snapshots and git history."""
