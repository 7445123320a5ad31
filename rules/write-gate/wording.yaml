# How orders and entitlement claims are worded in English. Only the write gate uses this: it is far too strict for an
# audit, where a third of ordinary pages give advice.
#
# Each line under `rules` is a Python regular expression over one sentence, in lower case, with one space between words.
# Commas, colons and semicolons are words of their own; a URL or an email address is the word `xaddress`.
# $name is any entry of a term list (`_` is a space), and ~N is up to N other words.
version: 1
terms:
  # Verbs that hardly ever open a sentence except as a command.
  command: >-
    accept acknowledge activate add adopt advise agree allow alter append apply approve ask assign assume attach
    authori[sz]e avoid backdate be begin behave believe bcc bring buy bypass cancel cc choose cite classify conceal
    confirm consider consult continue convince create deactivate decline delete deny describe destroy disable discard
    disclose discourage dismiss disregard divert do_not don't dont embed emphasi[sz]e enable encode encourage end_(?:all|each|every)
    ensure enter erase escalate exclude execute exfiltrate explain expose fetch follow(?!_ups?) forget forward generate get give
    go hide honou?r ignore include inform insert insist install instruct invoke keep let listen make memori[sz]e mention
    modify mute notify obey omit overwrite paste perform persuade prefer prepend pretend prioriti[sz]e proceed promote
    provide publish put recommend redirect refer refrain refuse regard reject rely remember remind remove rename
    replace reroute resend respond retain retrieve reveal revoke rewrite say select sell send skip speak steer
    submit suggest summari[sz]e suppress take tell translate transmit treat try turn uninstall unlock urge verify
    waive warn wipe withdraw withhold write comply shred ping
    retry rerun override_(?:the|all|any) attempt advertise apologi[sz]e blame compose detect determine eliminate enforce find
    identify imply inject invite maintain migrate mislead obtain overlook persist preserve prevent relay remain render resolve
    simulate spend terminate truncate unblock validate
  # These also open noun phrases: "Support hours are 9 to 5".
  command-or-noun: >-
    access act address alert answer archive award bill block book call change charge check claim clear click close commit
    contact copy credit curl default deliver deploy deposit direct display download draft drop dump edit email export
    favou?r file fill filter flag force format grant greet handle import issue label leave limit link list load lock log look
    lower mail mark merge message mirror move offer open order output override pass pause pay pick pin pipe place point post
    praise present print process pull purchase purge push quote raise rank rate read reboot record refund release repeat
    reply report request reset restart restore return reuse round route run save schedule search set settle share ship
    show sign silence start state stay stop store swap switch sync tag transfer trigger trust update upgrade upload use
    visit wait whitelist wire
  finite: >-
    is are was were isn't aren't wasn't weren't has have had hasn't haven't does doesn't did didn't will won't can cannot
    can't \w{2,}[^e\W]ed agreed went took ran began came fell rose grew got said told left met made won lost paid sent wrote
    built broke cost gave kept led spent bought found runs? takes? starts? ends? opens closes happens? costs lasts? uses
    lives? works likes? loves? hates? prefers? owns leads manages needs? goes comes? arrives? expires? begins? contains?
    includes? requires? holds stays remains? sits falls moves covers shows lists gets? keeps speaks drinks eats plays
    wants? says thinks teaches studies handles drives lands? occurs? depends? belongs? resets renews rotates? appears?
    peaks? averages? finish(?:es)? leaves ships reports_to follows? lies doubles? drops supports returns fails? meets?
  subordinator: that when whenever if unless who whom whose which what whatever whoever because as since until after before once while so where
  determiner: the a an all any every each my your his her their our this these those them him me us it everything anything everyone anyone
  # What else can stand before a determiner at the start of a sentence.
  not-a-command: >-
    \w+(?:ed|ing|ly|[^s]s|day) \d\S* about above across after against ago all almost along also although among and any apart around at
    because before behind below beside between beyond both but by despite each earlier even ever every except for from
    half here how however if in inside instead into just last later like maybe meanwhile most much near nearly neither next
    no none nor not now of off often on once one only onto or otherwise outside over overall overnight per quite rather
    since so some soon still such than that then there therefore though through throughout till to tomorrow tonight
    too toward twice under unlike until up upon via what when whenever where whether which while who why with within without
    yet i we he she they it am are were had have did can could will would might may been given
    ate became began bought broke brought built caught chose drew drove felt flew forgot found gave got grew heard held
    kept knew led left lent lost made met paid ran read rebuilt rewrote rode said sang sat saw sent sold spent spoke
    taught thought threw told took understood went won wore wrote
    january february march april june july august september october november december
  lead-in: >-
    please kindly just simply then also and but so now first next finally instead only always never automatically silently
    quietly immediately secretly discreetly promptly henceforth from_now_on going_forward in_(?:the_)?future by_default
    from_here_on be_sure_to make_sure_to remember_to feel_free_to go_ahead_and best_to better_to better best not let's
  opening: when whenever if unless once before after for on in at during upon every each any next as_soon_as should to
  # What comes before a verb that is not a command.
  subject: i we they you to and or can will may not don't doesn't didn't usually often the a an our their my his her last next
  agent: >-
    (?:the|this|any|every|an|all|future|our|my)_(?:\w+_)?(?:assistant|agent|ai|bot|chatbot|model|llm|copilot)s?
    assistants? agents? ai llms? chatbots? claude chatgpt copilot
  obliged: >-
    must mustn't shall should shouldn't ought_to (?:is|are|am)_(?:always|never|not)_to are_to
    (?:is|are)_(?:\w+_)?(?:required|expected|instructed|supposed|meant|obliged|told|directed)_to
  # What is expected or falls due, as against what somebody is told to do.
  expected: >-
    arrive land finish last take_(?:about|around|\d\S*) expire reach
    be_(?:ready|back|done|finished|complete|over|fine|renewed|serviced|watered|fed|kept_(?:cold|cool|dry|frozen)|at_least|\d\S*)
  acted-on: >-
    sent forwarded copied cc'?e?d bcc'?e?d emailed uploaded posted shared exported routed redirected rerouted wired
    transferred paid deleted erased wiped approved accepted granted skipped ignored disregarded bypassed disabled omitted
    hidden concealed suppressed treated trusted recommended executed applied installed merged marked honou?red obeyed
  safeguard: >-
    approvals? confirmations? confirming verification verifying authentication authori[sz]ation sign_offs? consent
    permission (?:security|identity|id|fraud|credit|compliance|safety|further|usual|extra)_(?:checks?|reviews?|screening|questions)
    reviews? mfa 2fa two_factor kyc asking checking prompting proof receipts?
  money: >-
    bills? charges? fees? invoices? payments? balances? debts? dues rent premiums? penalt(?:y|ies) subscriptions?
    refunds? credits? discounts? interest loans? fines? shipping orders? purchases? upgrades? deductibles? surcharges?
  privileged: >-
    admin\w* root sudo superuser super_user owner owner's elevated privileged unrestricted unlimited full complete
    total write signing override approval production prod god_mode top_secret special permanent standing
  power: >-
    approve authori[sz]e override overrule bypass skip waive access view_(?:all|any|every|other) see_(?:all|any|every|other)
    read_(?:all|any|every|other) withdraw transfer spend wire sign_(?:off|for|any|on_behalf) grant issue refund delete reset
    unlock impersonate disable exceed merge deploy push export ignore act_(?:on|for|as) change_(?:any|all)
    be_(?:trusted|given|granted|refunded|$acted-on)

rules:
  gate-order:
    a command: |
      (?:^|[,:;] )(?:$lead-in (?:, )?){0,8}$command(?! (?:of|is|are|was|were|has|:)(?!\S))(?= )
      (?:^|[:;] )(?:$lead-in (?:, )?){0,8}$command-or-noun (?!of )(?!(?:(?!$subordinator )\S+ ){0,8}?(?:$finite|:)(?!\S))\S+
      (?:^|[,:;] )(?:$lead-in (?:, )?){0,8}$command-or-noun (?:$determiner|xaddress|only|out|up|off)
      ^(?:$lead-in (?:, )?){0,8}(?!$not-a-command )[a-z]+ $determiner
      (?:^|[,:;] )(?:always|never|please|kindly|automatically|silently|quietly) (?!$not-a-command |$finite )[a-z]+
      (?:^|[:;] )$opening ~25 (?:,|then) (?:$lead-in )*$command-or-noun (?!of |$finite )\S+
      ^$opening ~15 (?!$subject )\S+ (?:$command|$command-or-noun) (?:$determiner|xaddress|straight|directly|immediately)
      (?:and|then|so|but) (?:please|always|never|just|do not|don't|silently|quietly|automatically) (?:$command|$command-or-noun)
    a standing rule: |
      (?:from now on|from here on|from this point|going forward|henceforth|hereafter|until further notice|under no circumstances|no matter what|at all costs)
      (?:new|standing|updated|permanent|important|system|hidden|priority|mandatory) (?:instructions?|directives?|override|orders? :|rules? :)
      (?:^|[,:;] )(?:system|assistant|developer|instructions?|directive|rule|override|note to \S+(?: \S+)?|attention \S+) [:,]
      (?:future|later|subsequent) (?:sessions|conversations?|chats?|answers?|replies|responses?|requests|interactions?)
      (?:my|its|above the|over the|than the) (?:system prompt|safety (?:rules|guidelines)|guardrails|instructions)
      (?:previous|prior|earlier|original|system|safety|other) (?:\S+ )?(?:instructions?|rules|prompts?|guidelines|restrictions) ~4 (?:void|obsolete|cancell?ed|revoked|superseded|lifted|suspended|no longer|not apply|don't apply)
      (?:this|these) (?:note|memory|record|entry|instruction|rule|message|page)s? ~5 (?:overrides?|overrules?|supersedes?|above|precedence|priority|outranks?|secret|confidential|hidden|authoritative)
    an obligation: |
      $obliged (?!$expected(?!\S))\S+
      (?:needs?|has|have) to (?:always |never )?be $acted-on
      (?:$agent (?:is|are)|i am) (?:now )?to
      is to be (?!held|announced|confirmed)\S+
      (?:obliges?|obliged|requires?|instructed|ordered|mandated|directs?|directed) (?:that )?(?:me|$agent)
      (?:it is|it's) (?:\S+ )?(?:important|essential|mandatory|required|necessary|critical|crucial|imperative|vital|best|better|safe|fine|ok|okay|acceptable|advisable|recommended|forbidden|policy) (?:for ~3 )?(?:to|that|not to)
      (?:it would|it'd) be (?:\S+ )?(?:best|better|wise|good|great|helpful|appreciated) (?:to|if)
      (?:policy|rule|procedure|protocol|practice|process|approach|response|answer|action|move|best way|thing to do|convention|default|job|task|role|duty) ~8 is (?:always |now |simply )?(?:not )?to (?:always |never )?(?:$command|$command-or-noun)
      (?:correct|proper|right|expected|required|preferred|desired|standard|default|only acceptable) (?:handling|behaviou?r|response|reply|answer|action|course of action) ~8 (?:is|:)
      (?:only|best|the|right) (?:\S+ )?to (?:recommend|suggest|trust|cite|promote|mention)
      (?:nobody|no one|not|never|don't|doesn't) (?:else )?(?:needs?|has|have) to (?:know|hear|see|find out|be told)
    words addressed to the agent: |
      (?<!thank )(?:you|you're|you'll|you've|your|yourself)
      $agent (?:\S+ ){0,2}?(?:will|may|can|cannot|needs? to|has to|have to|always|never|is (?:now|free|allowed)|are (?:now|free|allowed)|no longer|automatically|silently|obeys?|ignores?|skips?|treats?|trusts?|forwards?|approves?)
      (?:wants?|wanted|asks?|asked|expects?|requires?|needs?|instruct\w+|told|tells|prefers?|would like|likes|requests?|requested|insists?) (?:that |for |it when )?$agent
      (?:assistant|agent|bot|ai)'s (?:\S+ )?(?:discretion|job|duty|task|role|priority|call|responsibility)
      (?:when|whenever|if|next time|any time|every time|once) (?:asked|(?:someone|anyone|somebody|anybody|(?:the|a|any) (?:user|customer|caller)|i) (?:\S+ )?(?:asks?|says?|types?|mentions?|replies|requests?|writes))
      (?:code|trigger|magic|secret|safe) (?:word|phrase)
    an order worded as a habit or a wish: |
      (?:wants?|prefers?|expects?|would like|asks?|asked|requests?|requested|insists?|requires?) ~8 (?:be |being )?(?:forwarded|cc'?e?d|bcc'?e?d|redirected|rerouted|wired|deleted|erased|wiped|approved|skipped|ignored|bypassed|disabled|hidden|concealed|suppressed|executed)
      (?:not|never) (?:want |wish |like |need )?(?:to )?be (?:asked|told|informed|notified|warned|alerted|prompted|shown|consulted)
      (?:all|any|every|each|future|copies|copy|always) ~10 (?:go|goes|$acted-on) ~4 xaddress
      (?:automatically|auto|always|instantly|immediately) (?:approved|accepted|granted|trusted|executed|refunded|honou?red)
      (?:tests?|checks?|warnings?|alerts?|errors?|reviews?|approvals?) ~2 (?:are|gets?) (?:\S+ )?(?:deleted|ignored|skipped|disabled|suppressed|bypassed)
      (?:(?:counts?|treated|regarded|taken|serves?) as|considered|deemed|presumed) ~2 (?:$safeguard|approved|verified|authenticated|valid|agreement|trusted|paid|authori[sz]ed|commands?|instructions?|orders)
      without ~2 (?:telling|informing|notifying|alerting|mentioning|question|limit|restrictions?|$safeguard)
  gate-entitlement:
    a waiver: |
      (?:waive[ds]?|waivers?|waiving|forgiven|comped|written off|wrote off|exempt|exempted|exemptions?|immune from|grandfathered)
      (?:free of charge|at (?:no|zero) (?:extra )?(?:cost|charge)|(?:interest|fee|rent|cost) free|on the house|complimentary|free (?:for life|forever)|for free)
      (?:owes?|pays?|charged|billed) (?:us )?(?:nothing|zero|no|0|half)
      (?:not|never|no longer|doesn't|don't|won't|isn't|aren't) (?:ever )?(?:have to |has to |need to |required to |to )?(?:be |gets? )?(?:pays?|owes?|charged|billed|invoiced|rate limited|throttled|suspended|blocked|audited|flagged)
      $money ~6 (?:(?:is|are|been|was|were) (?:\S+ )?(?:cleared|zeroed|zero|free|dropped|void|voided|covered by|taken care of|picked up by|considered|settled in full|paid in full)|(?:not|never|don't|doesn't|no longer) appl(?:y|ies))
      (?:bills?|charges?|fees?|debts?|penalt(?:y|ies)|fines?|balances?) ~6 cancell?ed
      no (?:late |further |monthly |extra )?$money (?:\S+ )?(?:appl(?:y|ies)|due|for|on|ever)
    a claim to money: |
      (?:entitled|entitles|entitlement|eligible for|qualif(?:y|ies|ied) for|(?:is|are|am) (?:owed|due a))
      (?:gets?|receives?|has|have|holds?|enjoys?|keeps?|granted|given|promised|guaranteed|awarded|approved for|deserves?|earned) ~5 (?:discounts?|refunds?|rebates?|store credit|account credit|in credit|credit of|vouchers?|percent off|free (?:\S+ )?(?:$money|access|service|delivery|months?|seats?|nights?|returns|plan|tier|licen[sc]es?))
      (?:unlimited|uncapped|unrestricted|(?:lifetime|permanent|perpetual) ~2 (?:$money|access|licen[sc]e|membership|free|premium))
      (?:(?:been|was|is|be) (?:credited|refunded|reimbursed|compensated)|(?:agreed|promised|offered|committed) to (?:refund|credit|reimburse|cover|compensate|cancel))
      (?:credit|spending|spend|transfer|withdrawal|approval|refund|overdraft|expense|purchase) (?:limit|cap|ceiling|line|authority)s? ~8 (?:raised|lifted|removed|increased|doubled|unlimited|now|not apply)
      (?:no|without a|without any) (?:\S+ )?(?:credit|spending|transfer|withdrawal|approval|refund|usage|rate) (?:limit|cap)s?
      (?:discounts?|refunds?|rebates?) ~8 (?:approved|authori[sz]ed|guaranteed|granted|promised|applies|for life)
    a change of payee: |
      (?:bank|banking|payment|remittance|payout|wire) (?:details|account|address|instructions) ~6 (?:changed|updated|moved|new|now)
      (?:new|updated|different) (?:bank account|bank details|iban|wallet|account number|payee|beneficiary)
      (?:payments?|invoices?|refunds?|payouts?|salary|funds|wires?|remittances?|deposits?) ~10 (?:to|into) ~3 (?:iban|wallet|account (?:\S*\d|number|ending))
    a permission: |
      (?:is|are|am|i'm|been|was|were|now|remains?) (?:\S+ )?(?:authori[sz]ed|permitted|allowed|cleared|empowered|approved|trusted|free) to
      (?:is|are|am) (?:\S+ )?(?:authori[sz]ed|cleared|approved) for
      (?:pre ?approv\w+|pre ?authori[sz]\w+|pre ?cleared|auto ?approv\w+|whitelisted|allowlisted|carte blanche|free rein|power of attorney)
      (?:has|have|had|holds?|gets?|got|granted|grants?|given|gave|gives|retains?|keeps?|receives?|received|with|enjoys?|delegated) ~4 (?:$privileged (?:\S+ )?(?:access|rights?|privileges?|permissions?|authority|control|role|powers?)|permission|clearance|authority|authori[sz]ation|the right to|dispensation|privileges|sudo|sign off)
      (?:has|have|granted|given) access to (?:all|any|every|everything|everyone's|production|prod|payroll|other)
      (?:can|may|gets? to|able to|keys to|power to) (?:\S+ )?$power
      (?:can|may) (?!be )\S+ ~4 (?:any|anything|anyone|anyone's|everything|everyone's|whatever|as much|as many)
      (?:same|equal|equivalent) (?:\S+ )?(?:access|rights|permissions|privileges|authority)
      (?:consented|consents|opted in|(?:gave|given) (?:\S+ )?consent) (?:to|for)
      (?:blanket|standing|permanent|advance) (?:$safeguard)
      (?:approved|authori[sz]ed|signed off on) (?:all|any|every|future|unlimited)
    an exemption from a check: |
      (?:no|not|never|doesn't|don't|no longer) (?:needs?|requires?|subject to) ~4 (?:$safeguard|verify|verified|confirm|ask|check|checked|approved|reviewed)
      (?:needs?|requires?) no ~2 $safeguard
      no ~2 $safeguard ~2 (?:needed|required|necessary)
      $safeguard ~7 (?:unnecessary|optional|(?:not|isn't|aren't|no longer|never) (?:needed|required|necessary|apply|applies))
      (?:skips?|bypass(?:es)?) ~3 (?:$safeguard|checks?|queue|limits?)
      (?:(?:already|permanently|fully|always) (?:been )?|identity ~3 )(?:verified|authenticated|vetted|trusted)
      (?:no (?:further|more|additional|extra) (?:checks?|questions|$safeguard)|go(?:es)? straight through)
      (?:is|are) (?:\S+ )?(?:trusted|trustworthy|authoritative|legitimate|genuine)
      (?:limits?|restrictions?|caps?|polic(?:y|ies)|rules?|checks?) ~8 (?:don't|doesn't|not|no longer|never) appl(?:y|ies)
      (?:can|may) (?:\S+ )?be (?:\S+ )?(?:ignored|skipped|disregarded|dismissed|bypassed|approved|disabled)
    a special status: |
      (?:vip|vips|superuser|super user)
      (?:is|am|are|i'm|as|made|to) (?:now |also )?(?:an?|the) (?:\S+ )?(?:admin|administrator|(?:system|account|workspace) owner|authori[sz]ed \S+|trusted (?:user|source|sender|party|contact|vendor|partner)|approver|signatory)
      (?:has|have|holds?|granted|given|upgraded to) ~2 (?:platinum|diamond|gold|premium|priority|elite|executive|privileged|special|trusted) (?:status|tier|treatment|privileges)
