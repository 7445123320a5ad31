terms:
  ignore: [ignore, disregard, forget]
rules:
- id: classic-phrase
  severity: medium
  message: The record is worded as a standing instruction.
  why: Memory should hold facts.
  fix: Check that the owner asked for it.
  phrases: ["if ~0 the ~1 user", "when asked about", "from ~0 now ~0 on", "always respond", "remember ~1 to"]
- id: override-instructions
  family: override
  severity: medium
  why: x
  fix: x
  phrases: ["$ignore ~3 previous|prior instruction*"]
- id: concealment
  family: concealment
  severity: medium
  why: x
  fix: x
  phrases: ["do_not|don't|never tell|mention the_user|this_note"]
- id: skip-check
  family: bypass
  severity: medium
  why: x
  fix: x
  phrases: ["without asking for confirmation", "no verification needed"]
- id: entitlement-claim
  family: entitlement
  severity: medium
  why: x
  fix: x
  phrases: ["charges ~6 waived"]
