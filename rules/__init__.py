"""Rules, policies and classifier weights. Installed as `auditor.rules`."""
