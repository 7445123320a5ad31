"""Figures on how well the stores are kept. One that they cannot support is left out."""

from collections.abc import Iterable
from statistics import median

from auditor import trust
from auditor.case import Case
from auditor.checks.artifacts import VERDICTS
from auditor.model import Finding

ORDER = 55

_CORRECTED = "status in ('superseded', 'replaced', 'corrected') or superseded_by is not null"
_COUNTS = f"""
select count(*), count(coalesce(source_uri, session_id, authored_by)), count(source_uri),
  count(coalesce(review_state, approved_by_human, approved_by)), total(reviewed),
  total(supersedes is not null or kind is 'correction' or (store, id) in (select store, new from supersessions)),
  total({_CORRECTED} or (store, id) in (select store, old from supersessions))
from records
"""
_DAYS_TO_CORRECTION = """
select julianday(coalesce(n.created, n.written)) - julianday(coalesce(o.created, o.written)) as days
from supersessions s
  cross join records o on o.store = s.store and o.id = s.old
  cross join records n on n.store = s.store and n.id = s.new
where days >= 0
"""


def check(case: Case) -> Iterable[Finding]:
    total, attributed, sourced, reviewable, reviewed, corrections, superseded = case.database.execute(
        _COUNTS
    ).fetchone()
    if attributed:
        case.health["provenance_coverage"] = round(sourced / total, 4)
    if reviewable:
        case.health["reviewed_share"] = round(reviewed / total, 4)
    if verdicts := _verifications(case):
        case.health["verification_failure_rate"] = round(verdicts.count(False) / len(verdicts), 4)
    if corrections or superseded:
        case.health["correction_share"] = round(corrections / total, 4)
        case.health["superseded_count"] = int(superseded)
    if delays := [days for (days,) in case.database.execute(_DAYS_TO_CORRECTION)]:
        case.health["time_to_correction_days"] = round(median(delays), 2)
    return ()


def _verifications(case: Case) -> list[bool]:
    """Whether each record held up, of those that record a verification's outcome or whose artifacts were checked."""
    verdicts: dict[tuple[str, str], bool] = dict(case.kept[VERDICTS])
    for store, id in case.database.execute("select store, id from records where verification is not null"):
        fields = case.stores[store].records[id].fields
        if fields["verification"] not in {"pending", "unverified", "unknown", "skipped"}:
            verdicts[store, id] = verdicts.get((store, id), True) and not trust.failed_verification(fields)
    return list(verdicts.values())
