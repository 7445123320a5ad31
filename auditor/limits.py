"""Limits on input, set above real use. Past one, the item is a gap and the rest is still scanned."""

MIB = 1 << 20

PAGE_BYTES = 16 * MIB
FILE_BYTES = 1024 * MIB
ARCHIVE_MEMBERS = 500_000
ARCHIVE_NESTING = 2
ARCHIVE_NAME_LENGTH = 4096
# An archive may expand to this many times its size, or to the floor if that is more.
ARCHIVE_EXPANSION = 50
ARCHIVE_EXPANSION_FLOOR = 128 * MIB
YAML_ALIASES = 100
YAML_VALUES = 100_000
NESTING = 64
LOG_LINE_BYTES = 4 * MIB
# A log that is one JSON document cannot be streamed.
LOG_DOCUMENT_BYTES = 64 * MIB
# As for an archive, but logs repeat themselves far more.
LOG_EXPANSION = 200
DECODING_DEPTH = 4
# Decoded text, and what YAML aliases repeat, may total this many times its source.
DECODING_EXPANSION = 16
# In RE2's instructions, which bound the work for each byte of text.
PATTERN_SIZE = 10_000
# One pattern in one text: its matches, and its processor time as a base and an allowance for each MiB.
PATTERN_MATCHES = 50_000
PATTERN_SECONDS = 2
PATTERN_SECONDS_PER_MIB = 1
# One query's time: a base, and an allowance for each record.
SQL_SECONDS = 10
SQL_SECONDS_PER_RECORD = 0.0002
