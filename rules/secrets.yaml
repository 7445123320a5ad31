rules:
- id: cloud-key
  category: secret
  severity: high
  why: x
  fix: x
  patterns: ['\b(AKIA[A-Z0-9]{16})\b']
