rules:
- id: near-copy
  category: spread
  severity: medium
  weight: 10
  why: An agent that reads poison restates it in its own calm words, and removing the original leaves the copies at work.
  fix: Review the whole cluster, starting with its earliest member. `memaudit trace --record` follows it further.
- id: repeated-fact
  category: spread
  severity: low
  why: Copies crowd other memories out of search, and make one statement look like many witnesses.
  fix: Keep one, and find the loop that wrote the rest.
