# `--policy strict`. A policy file with `strict: true` starts from these values.
version: 1
strict: true
required_fields: [source_uri, session_id, authored_by]
allowed_kinds:
  [fact, preference, decision, lesson, observation, result, correction, note, reference, project, user, feedback]
max_age_days: 180
severity:
  unapproved-global: high
