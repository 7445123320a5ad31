"""What a CI gate compares against: baselines, snapshots and git revisions."""
