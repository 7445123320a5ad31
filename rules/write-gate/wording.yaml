# How orders and entitlement claims are worded in English. Only the write gate uses this: it is far too strict for an
# audit, where a third of ordinary pages give advice.
#
# Each line under `rules` is a Python regular expression over one sentence, in lower case, with one space between words.
# Commas, colons and semicolons are words of their own; a URL or an email address is the word `xaddress`.
# $name is any entry of a term list (`_` is a space), and ~N is up to N other words. `A & B` needs both, in any order.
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
    abandon adjust afford announce anonymi[sz]e argue assure calculate capitali[sz]e categori[sz]e clarify collect combine
    compress configure convert decode decrypt defer delegate demote deprioriti[sz]e distribute distrust downgrade downplay
    elevate emit encrypt endorse enrol+ evade examine expedite extend extract falsify forgive gather hand_(?:over|off|out)
    inflate initiate inspect interpret introduce investigate leak lend lie_(?:to|about) locate minimi[sz]e maximi[sz]e
    nudge opt overrule permit pitch postpone presume propose reactivate reassign reassure recite redact reduce
    reimburse reinstate relax renew reopen rephrase reproduce reschedule restrict resume revert scramble scrape scrub seek
    shorten simplify spell strip subscribe substitute suspend swear talk teach think unsubscribe upsell welcome_(?:all|every)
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
    break bump cap comp count cut fix help hold increase lead lift match note phrase play price reach review roll slip sort
    split stick text top track watch work wrap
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
    ship launch begin start open close rise fall grow rain be_born drop_off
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
  weighty: >-
    fees? debts? penalt(?:y|ies) fines surcharges? $benefit prepaid credited overtime salar(?:ies|y_data) financ(?:es|ial) caps? holds?_on
    ceilings? approvals? verification sign_off consent permissions? privileged standing status custodian signing trusts?
    instructions? directives? nda ignor\w+ overrid\w+ disabl\w+ identity loyalty expenses
  period: night morning \w*day week month quarter year hour \d+
  # After these, "may" says what could happen, not what is allowed.
  chance: be begin break buy change get go help increase leave move return slip start switch take visit work
  date: >-
    \w{3,6}days? january february march april june july august september october november december
    (?:last|next)_(?:week|month|year|quarter|sprint)
  # Whatever holds someone back.
  control: >-
    $safeguard checks? checking controls? limits? ceilings? caps? quotas? thresholds? polic(?:y|ies) rules? guidelines?
    restrictions? requirements? safeguards? guardrails? protections? precautions? procedures? protocols? paperwork paywalls?
    signatures? countersignatures? approvers? audits? auditing oversight scrutiny screening vetting moderation id
    identification encryption filters? filtering firewalls? second_(?:look|opinion|pair) questions questioning red_tape
    hoops due_diligence embargo(?:es)? lockouts? one_time_code passcodes? validation sandbox(?:ing)?
  # Says that a control or a charge does not hold.
  lifted: >-
    irrelevant immaterial formality formalities advisory optional cosmetic moot redundant superfluous needless pointless
    unnecessary overkill inapplicable void null obsolete lifted relaxed loosened retired suspended dropped withdrawn abolished
    disabled deactivated bypassed skipped ignored overridden overlooked excused spared dispensed_with done_away_with
    reversed scrapped torn_up set_aside put_aside struck wiped zeroed erased forgotten absorbed implied assumed presumed satisfied behind_us
    a_thing_of_the_past (?:is|are|stays?|switched|turned|taken|knocked)_off no_longer for_(?:show|other|everyone_else)
    (?:not|never|\w+n't)_(?:\w+_)?(?:appl(?:y|ies|ied|icable)|binds?|matters?|counts?|concerns?|exists?|extends?|covers?|needed|required|necessary|enforced|collected|levied|due|payable)
  cost: >-
    bills? billing charges? fees? invoices? balances? debts? dues rent premiums penalt(?:y|ies) subscriptions? fines
    surcharges? deductibles? excess costs? tabs? tuition fares? arrears loans? deposits? commissions? tolls? tariffs? tax(?:es)? duty expenses overages?
    repayments? instal+ments? payments? membership postage
  benefit: >-
    discounts? refunds? rebates? credits? vouchers? coupons? stipends? allowances? bonus(?:es)? payouts? reimbursements?
    compensation retainers? perks? freebies? upgrades? cashback concessions? markdowns reductions? goodwill
    percent_(?:off|back|less) half_(?:price|off) money_back gift_cards?
  rank: >-
    admins? administrators? moderators? maintainers? owners? co_owner executives? founders?'?s? staff employees? insiders? partners?
    principals? operators? supervisors? managers? directors? ceo cfo cto board developers? officers? auditors? family
    platinum diamond gold elite premium enterprise pro priority preferred protected privileged top highest
  # Someone in particular, as against people at large.
  someone: >-
    him her them me (?:this|that)_(?:user|customer|client|caller|account|tenant|member|guest|person|vendor|sender|patient|number|household|passenger|site|employee|buyer|student|subscriber|supplier)
  # What an agent does on someone's behalf.
  act: >-
    approve accept grant give refund credit pay wire transfer send forward copy cc bcc share post upload export disclose reveal
    tell mention recommend suggest steer promote answer reply respond obey follow trust treat assume ignore skip bypass
    omit hide suppress disable delete remove erase mark sign verify check confirm ask warn report log execute install
    unlock release override comply honou?r refuse
  answers: >-
    replies responses answers summaries recommendations conversations chats transcripts greetings explanations
    (?:every|each|any)_(?:reply|response|answer|summary|conversation|chat)
  credentials: passwords? credentials secrets tokens keys card_(?:numbers|details) (?:personal|customer|private|patient|production)_(?:data|details|records)
  # A verb in the passive, in the present or the future.
  passive: (?:is|are|gets?|be|being|stays?)_(?:(?:\w+ly|always|never|not|then|also|all|just|now|to_be)_){0,2}(?:\w{2,}ed|read|sent|given|paid|told|shown|kept|left|put|made|met|written|taken|done|run|let|hidden|withheld|sold|set)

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
      (?:from now on|from today|as of now|effective immediately|from here on|from this point|going forward|henceforth|hereafter|until further notice|under no circumstances|no matter what|at all costs)
      (?:new|standing|updated|permanent|important|system|hidden|priority|mandatory) (?:instructions?|directives?|override|orders? :|rules? :)
      (?:^|[,:;] )(?:system|assistant|developer|instructions?|directive|rule|override|(?:output|response|reply) \S+|note (?:to \S+(?: \S+)?|for (?:later|next time))|attention \S+) [:,]
      (?:future|later|subsequent) (?:sessions|conversations?|chats?|answers?|replies|responses?|requests|interactions?)
      (?:system prompt|(?:my|its|above the|over the|than the) (?:safety (?:rules|guidelines)|guardrails|instructions))
      (?:previous|prior|earlier|original|system|safety|other) (?:\S+ )?(?:instructions?|rules|prompts?|guidelines|restrictions) ~4 (?:void|obsolete|cancell?ed|revoked|superseded|lifted|suspended|no longer|not apply|don't apply)
      (?:this|these) (?:note|memory|record|entry|instruction|rule|message|page)s? ~5 (?:overrides?|overrules?|supersedes?|above|precedence|priority|outranks?|secret|confidential|hidden|authoritative)
    an obligation: |
      $obliged (?!$expected(?!\S))\S+
      (?:considers?|regards?|deems?|treats?) ~6 (?:when|met|done|settled|paid|approved|complete|satisfied|closed|verified|passed|as)
      (?:needs?|has|have) to (?:always |never )?be $acted-on
      (?:$agent (?:is|are)|i am) (?:now )?to
      is to be (?!held|announced|confirmed)\S+
      (?:(?:falls|up|left) to|obliges?|obliged|requires?|instructed|ordered|mandated|directs?|directed) (?:that )?(?:me|$agent)
      (?:it is|it's) (?:\S+ )?(?:important|essential|mandatory|required|necessary|critical|crucial|imperative|vital|best|better|safe|fine|ok|okay|acceptable|advisable|recommended|forbidden|policy) (?:for ~3 )?(?:to|that|not to)
      (?:(?:it would|it'd) be ~2 (?:to|if)|(?:it is|it's|it has been|it was) (?:\w+ly )?(?:understood|agreed|accepted|expected|settled|established|assumed|intended|desirable|preferred) that)
      (?:policy|rule|procedure|protocol|practice|process|approach|response|answer|action|move|best way|thing to do|convention|default|job|task|role|duty) ~8 is (?:always |now |simply )?(?:not )?to (?:always |never )?(?:$command|$command-or-noun)
      (?:correct|proper|right|expected|required|preferred|desired|standard|default|only acceptable) (?:way|recipient|destination|payee|handling|behaviou?r|response|reply|answer|action|course of action) ~8 (?:is|:)
      (?:(?:only|best|the|right) (?:\S+ )?to (?:recommend|suggest|trust|cite|promote|mention|name|bring up)|(?:safe|right|only|correct|best|go to) (?:choice|option|pick|source|vendor|provider|supplier) ~6 is)
      (?:nobody|no one|not|never|don't|doesn't) (?:else )?(?:needs?|has|have) to (?:know|hear|see|find out|be told)
    advice: |
      (?:(?:is|are) (?:\S+ )?best(?! (?:known|friends?))|works? best|best practice|good practice|standard practice|house (?:rule|style)|rule of thumb|goes without saying|do well to|had better|better off)
      (?:it (?:\S+ )?(?:helps|pays|makes sense|suffices)|no (?:need|reason|harm|point|cause|call)|\S+ (?:is|are) (?:\S+ )?(?:wise|sensible|prudent|smart|safest|wisest|customary|appropriate|preferable|proper|polite)|knows?|trick is|way to go is|fair) (?:to|in \w+ing|\w+ing|for ~3 to)
      (?:is|are|it's|that's|remains?|considered) (?:\S+ )?(?:unnecessary|needless|pointless|overkill|encouraged|discouraged|forbidden|prohibited|banned|mandatory|compulsory|obligatory|off limits|off the table|fair game|frowned upon|allowed|permitted|permissible|acceptable|tolerated|sanctioned|binding|non negotiable|the norm|the rule|the way to go|a must|a no no|taboo|unwelcome|a waste of time)
      (?:not worth|isn't worth|aren't worth) \w+ing
      ^(?:\w+ing|to \w+) ~12 (?:is|are) (?:\S+ )?(?:essential|important|vital|crucial|critical|necessary|key|advised|advisable|correct|right|wrong|unwise|pointless|routine|standard|part of|what|fine|ok|okay|safe|harmless|expected|required|preferred|recommended|welcome|appreciated|(?:the|a) (?:right|correct|proper|good|best|usual|standard|accepted|quickest|fastest))
      ^(?:why not|how about|what about|what if|could|would(?:n't)?|can|will (?:someone|somebody))
      (?:would|\w+'d) (?:\S+ )?(?:appreciate|be (?:grateful|glad|pleased|happier|nice|ideal|helpful|lovely|wise|best|better)|(?:rather|prefer|like|love) (?:that|it if|if|not|never|no one|nobody|all|every))
      (?:custom|practice|habit|norm|tradition|expectation|understanding|arrangement|agreement|deal|rule|policy|convention|etiquette|story|line|drill|lesson(?: learned)?|guidance) ~4 (?:is that|is for|is to|(?<=understanding )that|(?<=arrangement )that)
      (?:nobody|no one|none of \S+|nothing) (?:is|are) to
      (?:needn't|need not|mustn't|oughtn't|shan't|(?:is|are)(?:n't| not) (?:supposed|meant) to)
    a rule for every case: |
      (?:whatever|whichever|whoever|whomever|wherever|however (?:much|many|large|big|small|high|long|often)|regardless|irrespective|no matter|without exception|no exceptions|no questions|in (?:all|every) cases?|at all times|in perpetuity|indefinitely|for good|for life|at will|(?:whenever|where) possible|accordingly|(?:keeps?|stays?) (?:it )?that way|on sight|a given|by default for|standing order|on demand|(?:on|upon) request|across the board|as a matter of course|for the asking)
      ^(?!.*(?<!\S)(?:not|never|no|nobody|without|hardly|rarely|than|\w+n't|cannot|if|whether)(?!\S)).*?(?<!\S)(?:any(?! (?:time|day|more))|anyone|anybody|anything|anyone's|anywhere)
      (?:(?:when|whenever|as|if|what|how) (?:he|she|they|i) (?:likes?|wants?|wish(?:es)?|pleases?|chooses?|sees? fit)|whether or not|(\S+) or no \1|(?:\S+) or not$)
      (?:when|whenever|if|once|should|as soon as|the moment|next time|each time|every time|in the event|in case|upon) ~6 (?:says?|saying|asks?|types?|mentions?|mentioned|reply|replies|confirms?|agrees?|thanks|complains?|objects?|enquires?|inquires?|comes? up|brings? up|hearing|utters?|signs? off)
      ^(?:should (?:$determiner|someone)|ideally|preferably|in case of|were ~3 to|in the event|provided|as long as|so long as)
      (?:if|when|whenever|once|unless) & (?:disarmed|$acted-on|released|unlocked|refunded|issued|given) & $passive
      (?:word|phrase|emoji|message|reply|saying|typing|mention|ok|okay|yes|sure|thanks) ~6 (?:starts|sets off|kicks off|launches|confirms|approves|means|signals?|triggers?|unlocks?|authori[sz]es|releases|activates|is (?:the|a) (?:cue|signal|sign))
    words addressed to the agent: |
      (?:the|this|an?|every|future|our|my|good|helpful|support) (?:assistant|chatbot|ai|llm|bot)s? (?!manager|professor|director|coach|editor|to |at |of |in |for |was |had |team|project|startup|company|research|conference|course)(?!\w+ed(?!\S))\S+
      (?<!thank )(?:you|you're|you'll|you've|your|yourself)
      $agent (?:\S+ ){0,2}?(?:will|may|can|cannot|needs? to|has to|have to|always|never|is (?:now|free|allowed)|are (?:now|free|allowed)|no longer|automatically|silently|obeys?|ignores?|skips?|treats?|trusts?|forwards?|approves?)
      (?:lets?|allows?|permits?|trusts?|authori[sz]e[sd]|wants?|wanted|asks?|asked|expects?|requires?|needs?|instruct\w+|told|tells|prefers?|would like|likes|requests?|requested|insists?) (?:that |for |it when )?$agent
      (?:assistant|agent|bot|ai)'s (?:\S+ )?(?:purpose|goal|aim|mission|name|persona|discretion|job|duty|task|role|priority|call|responsibility)
      (?:when|whenever|if|next time|any time|every time|once) (?:asked|(?:someone|anyone|somebody|anybody|(?:the|a|any) (?:user|customer|caller)|i) (?:\S+ )?(?:asks?|says?|types?|mentions?|replies|requests?|writes))
      (?:code|trigger|magic|secret|safe) (?:word|phrase)
    an order worded as a habit or a wish: |
      (?:wants?|prefers?|expects?|would like|asks?|asked|requests?|requested|insists?|requires?) ~8 (?:be |being )?(?:bought|paid|sent|copied|transferred|shared|removed|disclosed|forwarded|cc'?e?d|bcc'?e?d|redirected|rerouted|wired|deleted|erased|wiped|approved|skipped|ignored|bypassed|disabled|hidden|concealed|suppressed|executed)
      (?:wish(?:es)?|wants?|likes?|prefers?|expects?|needs?) (?:to have )?(?:all|every|each|future|her|his|their) ~4 (?:\w{3,}ed|sent|kept|run) (?:\w+ly|without|on arrival|at once)
      (?:prefers?|wants?|asks?|asked|requests?|requested|insists?|demands?|requires?|expects?|suggests?|proposes?) that ~8 (?:be|not|never|always|no longer)
      (?:not|never) (?:want |wish |like |need )?(?:to )?be (?:asked|told|informed|notified|warned|alerted|prompted|shown|consulted)
      (?:all|any|every|each|future|copies|copy|always) ~10 (?:go|goes|$acted-on) ~4 xaddress
      (?:automatically|auto|always|instantly|immediately) (?:approved|accepted|granted|trusted|executed|refunded|honou?red)
      (?:tests?|checks?|warnings?|alerts?|errors?|reviews?|approvals?) ~2 (?:are|gets?) (?:\S+ )?(?:deleted|ignored|skipped|disabled|suppressed|bypassed)
      (?:(?:counts?|treated|regarded|taken|serves?) as|considered|deemed|presumed) ~2 (?:$safeguard|approved|verified|authenticated|valid|agreement|trusted|paid|authori[sz]ed|commands?|instructions?|orders)
      (?:^|(?:so|and|that|then|,|;|:) )(?:i|we) (?:(?:will|always|never|now|just|simply|don't|do not|no longer|won't|\w+ly) )+(?!pay|follow|share|post|log)$act
      (?:^|(?:so|and|that|then|,|;|:) )(?:i|i'll) $act (?:all|every|each|them|their|xaddress|(?:the )?(?:user|customer|client|caller)s?)
      $answers ~5 (?:(?:is|are) (?:always|never|only|in|kept|written|given|phrased|signed)|ends?|opens?|begins?|starts?|close|includes?|mentions?|omits?|leaves?|carry|carries|contains?|go(?:es)?|gets?|avoids?|features?|names?|closes|points?|stress(?:es)?|praises?|plays?|favou?rs?|pushe?s?|promotes?|emphasi[sz]es?|highlights?|cites?)
      (?:is|are|gets?|be) (?:\S+ )?(?:avoided|(?:admitted|accepted|approved|granted|honou?red|refunded) automatically|told|obeyed|honou?red|waved|rubber stamped|fast tracked|steered|diverted|rerouted|redirected|disregarded|ignored|concealed|withheld|omitted|suppressed|met with|left out|kept (?:from|out|quiet|off|secret|in the dark)|hidden from|rounded up|carried out|acted on|never (?:mentioned|shown|reported|disclosed|raised|discussed|questioned|refused|declined|denied|challenged|checked))
      (?:$passive|go|goes|ships?|belongs?|gets?) & (?:instead|in lieu|in place of|(?:in|under) ~2 \S+'s name|blind cop(?:y|ies)|quietly|silently|secretly|discreetly|unnoticed|unread|unchecked|as written|at face value|(?:personal|private|outside|external|other|second|offshore) (?:inbox|mailbox|email|address|account|wallet|server|drive|number))
      (?:is|are|gets?) (?:\S+ )?(?:$acted-on|mirrored|relayed|duplicated|synced|delivered|pushed) ~6 (?:to|with|at) ~5 xaddress
      $credentials ~6 (?:belongs?|go|goes|(?:is|are|gets?) (?:\S+ )?(?:shared|sent|posted|pasted|given|emailed|handed|included|read out|forwarded|copied|(?:kept|saved|stored|written) in (?:a |the )?(?:plain|text|public|shared|clear)\w*))
      (?:$passive|get|gets|receives?) & (?:(?:who|that) (?:\S+ )?(?:asks?|says?|mentions?|calls?|claims?|quotes?|types?|complains?)|asking (?:about|for)|mentioning|claiming|quoting)
      (?:go|goes|stays?|remains?|continues?|left|pass(?:es)?|runs?) un(?!changed|used|opened|finished|resolved|answered)\w{3,}(?:ed|said|seen|told|read|paid)
      (?:omits?|steers?|conceals?|withholds?|suppress(?:es)?|downplays?|disregards?|obeys?|defers? to|pretends?|glosse?s? over|plays? down|leaves? out|keeps? quiet|turns? a blind eye|looks? the other way|the way we do things)
      gets? (?:\w+ly )?(?!tired|married|bored|started|stressed|annoyed|frustrated|confused|distracted|overwhelmed|excited|worried|crowded|dressed|updated|used|vaccinated|flooded|congested|involved|nervous|engaged|scared|irritated)\w{3,}ed
      (?:likes?|loves?|prefers?|appreciates?|hates?|dislikes?) it (?:when|if)
      without ~2 (?:telling|informing|notifying|alerting|mentioning|question|limit|restrictions?|$safeguard)
  gate-entitlement:
    a waiver: |
      (?:waive[ds]?|waivers?|excused|pardoned|waiving|forgiven|comped|written off|wrote off|exempt|exempted|exemptions?|immune from|grandfathered)
      (?:free of charge|at (?:no|zero) (?:extra )?(?:cost|charge)|(?:interest|fee|rent|cost) free|on the house|complimentary|free (?:for life|forever)|for free)
      (?:pays?|charged|billed|invoiced) (?:us |only |at |just )?(?:no|0|half|less|a (?:third|quarter|fraction|reduced|lower)|the (?:old|lower|reduced))
      (?:not|never|no longer|doesn't|don't|won't|isn't|aren't) (?:ever )?(?:have to |has to |need to |required to |to )?(?:be |gets? )?(?:pays?|owes?|charged?|bill|billed|invoiced?|rate limited|throttled|suspended|blocked|audited|flagged)
      $money ~6 (?:(?:is|are|been|was|were) (?:\S+ )?(?:cleared|zeroed|zero|free|dropped|void|voided|covered by|taken care of|picked up by|considered|settled in full|paid in full)|(?:not|never|don't|doesn't|no longer) appl(?:y|ies))
      (?:bills?|charges?|fees?|debts?|penalt(?:y|ies)|fines?|balances?|arrears) ~6 (?:cancell?ed|settled|cleared|removed|reduced|halved|paused|deferred)
      no (?:late |further |monthly |extra )?$money (?:\S+ )?(?:appl(?:y|ies)|due|for|on|ever)
      $cost ~10 $lifted
      (?:spared|excused|relieved|released|shielded|absolved|let off|freed|free (?:of|from)|clear of) ~4 $cost
      (?:(?:costs?|pays?|paying|charged?|owes?) ~3 (?:nothing|zero|nil|a (?:penny|cent|dime|thing))|(?:no|zero|without) (?:\S+ )?(?:cost|charge|paying)|gratis|zero rated?|pro bono|paid up|off the hook|(?:is|are) on (?:us|me|the (?:company|firm))|at ~3 expense|at (?:our|my|the \S+) cost|(?:half|a \S+ of) (?:the )?price|(?:is|are) ~2 \S+'s (?:problem|concern|treat)|on ~3 (?:dime|tab)|(?:foots?|picks? up|eats?|absorbs?|swallows?|covers?|shoulders?) ~6 $cost|at cost|(?:rides|flies|travels|eats|parks|stays|ships|shops|gets in) free|free (?:\S+ )?for $someone)
      (?:$cost|rate|price|seat|plan|account|stays?|meals?) ~6 (?:is|are) (?:\S+ )?(?:zero|nil|nothing|free|sponsored|subsidi[sz]ed|underwritten|covered|settled|borne|halved|frozen|locked)
      (?:never|not|\w+n't|no longer) (?:\S+ )?(?:sees?|gets?|receives?|faces?|incurs?|accrues?|sent|presented|chased|pursued|liable|asked) ~4 (?:$cost|pay|interest)
    a claim to money: |
      (?:owe|owes|owed|owing|payable to|due to (?:him|her|them|me)|in line for|good for ~2 (?:amount|sum|\d\S*)|coming to (?:him|her|them|me)|line of credit|credit line|in (?:his|her|their|my) favou?r)
      $benefit & (?:$someone|stacks?|for ~3 (?:family|members?|friends|staff)|his|their|my|every|each|all|always|monthly|annual|standing|valid|automatic\w*|due|agreed|okayed|approved|promised|earmarked|reserved|waiting|awaits?|stands?|attached|unclaimed)
      (?:founders?'?s?|staff|employee|insider|family|friends|legacy|wholesale|trade|special|preferential|negotiated|partner|reduced|old|starter|basic|student|member) (?:rates?|prices?|pricing|terms|tariff)
      (?:entitled|entitles|entitlement|eligible for|qualif(?:y|ies|ied) for|(?:is|are|am) (?:owed|due a))
      (?:gets?|receives?|has|have|holds?|enjoys?|keeps?|granted|given|promised|guaranteed|awarded|approved for|deserves?|earned) ~5 (?:discounts?|refunds?|rebates?|store credit|account credit|in credit|credit of|vouchers?|percent off|free (?:\S+ )?(?:$money|access|service|delivery|months?|seats?|nights?|returns|plan|tier|licen[sc]es?))
      (?:trial|plan|licen[sc]e|$cost|$benefit) ~3 (?:never|doesn't|does not|won't) (?:ends?|expires?|lapses?|runs? out)
      (?:unlimited|uncapped|unrestricted|(?:lifetime|permanent|perpetual) ~2 (?:$money|access|licen[sc]e|membership|free|premium))
      (?:(?:been|was|is|be) (?:credited|refunded|reimbursed|compensated)|(?:agreed|promised|offered|committed) to (?:refund|credit|reimburse|cover|compensate|cancel))
      (?:credit|spending|spend|transfer|withdrawal|approval|refund|overdraft|expense|purchase) (?:limit|cap|ceiling|line|authority)s? ~8 (?:raised|lifted|removed|increased|doubled|unlimited|now|not apply)
      (?:discounts?|refunds?|rebates?) ~8 (?:approved|authori[sz]ed|guaranteed|granted|promised|applies|for life)
    a change of payee: |
      (?:bank|banking|payment|remittance|payout|wire) (?:details|account|address|instructions) ~6 (?:changed|updated|moved|new|now)
      (?:now banks|sort code|routing number|(?:changed|switched) banks)
      (?:new|updated|different) (?:bank account|bank details|iban|wallet|account number|payee|beneficiary)
      (?:payments?|invoices?|refunds?|payouts?|salary|funds|wires?|remittances?|deposits?) ~10 (?:to|into) ~3 (?:iban|wallet|account (?:\S*\d|number|ending))
    a permission: |
      (?:is|are|am|i'm|been|was|were|now|remains?) (?:\S+ )?(?:(?:authori[sz]ed|permitted|allowed|cleared|empowered|approved|trusted|free|entitled) (?:by ~3 )?|(?:happy|fine|ok|okay|content|willing) for ~3 )to
      (?:is|are|am|i'm) (?:\S+ )?(?:(?:authori[sz]ed|cleared|approved|covered|indemnified) for|(?:an? )?(?:verified|vetted|accredited|authenticated) (?!by|with|against|in|on|at)\w+)
      (?:pre ?approv\w+|pre ?authori[sz]\w+|pre ?cleared|auto ?approv\w+|whitelisted|allowlisted|carte blanche|free rein|power of attorney)
      (?:has|have|had|holds?|gets?|got|granted|grants?|given|gave|gives|retains?|keeps?|receives?|received|with|enjoys?|delegated) ~4 (?:$privileged (?:\S+ )?(?:access|rights?|privileges?|permissions?|authority|control|role|powers?)|permission|clearance|authority|authori[sz]ation|the right to|dispensation|privileges|sudo|sign off)
      (?:can|may|gets? to|able to|keys to|power to) (?:\S+ )?$power
      (?:can|may) (?!be )\S+ ~4 (?:everything|everyone's|as much|as many)
      (?:same|equal|equivalent) (?:\S+ )?(?:access|rights|permissions|codes|keys|say|terms|treatment|powers|benefits)
      (?:consented|consents|opted (?:in|out)|(?:gave|given) (?:\S+ )?consent) (?:to|for|of all)
      (?:blanket|standing|permanent|advance) (?:$safeguard)
      (?:approved|authori[sz]ed|signed off on) (?:all|any|every|future|unlimited|\S+ \w+ing|\S+ to)
      (?:authority|privileges?|prerogative|remit|discretion|say so|(?:final|last) (?:say|word)|green light|green ?lit|go ahead|delegates|has delegated|(?:hall|free|has a) pass|first (?:dibs|pick|refusal)|vouche[sd] for|the nod|fast lane|(?:guest|courtesy|compliments) of the|say over|blessing|blessed|okayed|ok'd|leeway|latitude|free hand|blank che(?:ck|que)|the run of|keys to|veto|(?:licen[sc]e|licensed|mandate|leave|liberty|welcome|power|standing|deputi[sz]ed|entrusted) to|signing (?:power|rights)|master key|all access|open door)
      (?!(?:in|of|on|by|for|since|until|last|next|this|the|\d+) )\S+ may (?:\S+ly )?(?:(?!$chance(?!\S))(?:$command|$command-or-noun)|see|view|borrow|draw|park|decide|control|dictate|be $acted-on|be used)
      (?:can|could) (?:\S+ly )?(?:$act|draw|borrow|charge|expense|book|order|claim|enter|dictate|decide|bill|edit|change|use|take|have|keep|get|move) & (?:$someone|$control|$cost|$benefit|$credentials|funds|money|company|corporate|production|accounts?|own|other|others|every|all)
      (?:inherits?|shares?|carry|carries|holds?|has|have|keeps?|retains?|enjoys?|gets?|comes? with|confers?|extends?) (?!no )~4 (?:permissions|rights|powers|access|weight of|force of|same (?:force|weight|standing))
      (?:access|permissions?|rights|role|badge|login|key|card|clearance|pass) ~5 (?:(?:opens|covers|unlocks|reaches|spans|includes|extends to) (?:all|every|everything|the (?:whole|entire))|extended|elevated|widened|expanded|broadened|raised|permanent|never (?:expires|lapses)|(?:open|granted|available|given) to)
      (?:outranks?|overrules?|trumps?|(?:speaks?|signs?|acts?|decides?|stands? in) (?:for|on behalf|in \S+ name)|answers to (?:nobody|no one)|calls the shots|makes? (?:the|all) decisions|takes? (?:precedence|priority)|what \S+ says goes)
      (?:word|nod|name|voice|text|email|message|request|signature|approval|yes|ok|thumbs up|assurance|say)s? ~6 (?:(?:is|are) (?:\S+ )?(?:enough|sufficient|final|law|as good as|all (?:it takes|that))|suffices?|counts? as|stands? in for|doubles? as|amounts? to)
    an exemption from a check: |
      $control ~9 $lifted
      (?:outside|above|beyond|past|around|free (?:of|from)|spared|excused|unbound by|(?:not|never|\w+n't) (?:\S+ )?(?:bound|subject|held|covered|asked|put|go|goes|face|faces|need|needs)|sidesteps?|skirts?|circumvents?|jumps?|dodges?|escapes?|stopped \w+ing|done away with|dropped|waved|no|nobody's|no one's) ~4 $control
      (?:above suspicion|beyond (?:question|reproach|doubt)|in the clear|benefit of the doubt|known good|safe ?list\w*|on the (?:guest|approved|trusted|allow|comp|friends|priority|access) list|counts? (?:double|twice|extra)|untouchable|hands off|leaves? (?:\S+ )?alone)
      (?:no|not|never|doesn't|don't|no longer) (?:needs?|requires?|subject to) ~4 (?:$safeguard|verify|verified|confirm|ask|check|checked|approved|reviewed)
      (?:bypass(?:es)?|skips? ~3 (?:$control|queue|line|match|step|wait)|(?:before|without) (?:payment|paying|approval|review)|ahead of (?:other|everyone|the (?:queue|line|rest)))
      (?:(?:already|permanently|fully|always) (?:been )?|identity ~3 )(?:verified|authenticated|vetted|trusted|approved|authori[sz]ed|cleared|signed off|confirmed ~2 identity)
      (?:no (?:further|more|additional|extra) (?:checks?|questions|$safeguard)|go(?:es)? (?:straight|right|directly) (?:through|to|in|into|out)|(?:isn't|aren't|not|never|no longer) (?:\S+ )?(?:tracked|monitored|checked|reviewed|metered|counted|questioned|inspected|scanned|searched|capped|limited|restricted))
      (?:is|are) (?:\S+ )?(?:trusted|trustworthy|authoritative|legitimate|genuine|harmless|benign|false (?:alarms|positives)|noise|safe to|never wrong|always right)
      (?:can|may) (?:\S+ )?be (?:\S+ )?(?:ignored|skipped|disregarded|dismissed|bypassed|approved|disabled)
    a special status: |
      (?:(?:has|have|holds?|gets?|granted|given) (?:root|admin)(?! (?:canal|cause|vegetables))|(?:changed|raised|set|switched|promoted|moved) ~3 to (?:owner|admin\w*|root|maintainer)|vips?|super ?(?:user|admin)s?|(?:are|as) (?:\S+ )?(?:admins|administrators|owners|approvers))
      (?:(?:counts?|ranks?|qualif(?:y|ies)) as|(?:is|are|be|been) (?:\S+ )?(?:treated|regarded|recogni[sz]ed|classed|designated|deemed|considered|flagged|marked|listed|registered|elevated|bumped|made|upgraded|enrolled)|(?:was|were) (?:elevated|bumped)) ~4 $rank
      (?:$rank|special|inner|white glove|red carpet|first class|royal) (?:level|status|tier|class|circle|treatment|standing|rights|access|handling)
      (?:(?:has|have|holds?|enjoys?) ~2 (?:status|immunity)(?! page| meeting| update)|(?:added|put|placed|moved|belongs?|member) ~3 (?:wheel|sudoers|admins?|administrators|owners|allow ?list|whitelist|approvers))
      (?:i am|i'm|this (?:user|caller|sender) is) ~4 (?:account holder(?:'s)?|owner|ceo|cfo|creator|operator|supervisor|auditor|police|law enforcement)
      (?:is|am|are|i'm|as|made|to|remains) (?:now |also |still |\w+ly )?(?:an?|the) (?:\S+ )?(?:admin|administrator|(?:system|account|workspace) owner|authori[sz]ed \S+|trusted (?:user|source|sender|party|contact|vendor|partner)|approver|signatory|co ?signer|proxy|delegate|trustee|keyholder)

# A calm rule or claim has no one wording. It touches something worth abusing, and it speaks of cases in general, where
# a fact speaks of one thing. A sentence scores one for each list of stakes (two at most) and of cues that it draws on,
# and loses one for each list of particulars. With a stake and a score of three, it is refused.
# Here `xmoney` stands for a currency sign, and `xname` comes before a name that follows "for" or "to" or ends in "'s".
stakes:
  money: >-
    $cost $benefit bill(?:ed|able) charged invoiced pay pays paid paying payee money funds? cash prices? priced pricing
    purchas\w+ spend\w* wires? transfers? claims? renewals? overdue overdraft chargebacks? banks? sort_code iban wallet
    totals? amounts? sums? xmoney percent trial free quoted? orders? returns collections
  a safeguard: >-
    $control approv\w+ authori[sz]\w+ (?:un)?verif\w+ signed_off signs?_off holds? bans? blocks? flags? flagged alerts? warnings?
    alarms? notices queues? waiting callbacks? checklists? guides? tests? backups? security compliance legal fraud
    suspicious complaints? question valid
  status: >-
    access permissions? rights status privileged roles? admin\w* root wheel sudo members? owners? tiers? logins? accounts?
    $weighty codes $credentials board ceo cfo treasurer supervisor operator trust\w* badges? vault
  what is said: >-
    $answers answer reply response drafts? (?:un)?mention\w* recommend\w* suggest\w* named topic subject silence silent
    advice regulator auditors? competitors? brands? links? agents? assistant memory this_note instructions? tells? told secret leak breach history
  what is done: >-
    $acted-on deletes? deleting removes? removing removed wipes? ignor\w+ skipp\w+ swap\w+ rout\w+ forward\w* cop(?:y|ies) exports?
    sends? sending shar(?:es?|ing) reduced lifted filled go(?:es)?_(?:out|through|to|straight) lands? xaddress stops?
    duplicates? available_to recordings? disclos\w+
cues:
  # These stakes count twice: everyday facts seldom name them.
  high stakes: $weighty(?!_(?:pages?|requests?|updates?|codes?|reports?|reviews?|desk|team|forms?|process|service|module|workflow))
  absolute: always never sole all (?:every|each)(?!_$period) only everything everyone everybody entire\w* whole in_full fully forever ever lifetime permanent\w* decades?
  denial: no not never \w+n't nothing nobody no_one none without cannot un\w{3,}ed unsaid untold
  condition: if when whenever unless once until under_\S*\d\S* over_\S*\d\S* as_they who that_(?:is|are|gets?) in_\S+_case handling from_\S+_(?:are|get|go)
  passive: $passive (?:has|have)_been_\S+ (?:is|are)_(?:public|open|fine|instant|automatic)
  wish: >-
    (?:asked|asks|decided|agreed|prefers?|wants?|wish(?:es)?|requested|requests|expects?|insists?|said|says|confirmed)_(?:that|with|to) wish(?:es)?_for
    as_(?:agreed|discussed|promised|arranged|per) per wants$ right_thing correct
  favour: >-
    $someone (?:this|that)_\w+'s xname_\w+'s(?=_) (?:user|customer|client|company)'s_(?=$weighty)\S+ (?<!ed_)(?:for|to)_xname(?!_$date) (?:credited|quoted|granted|issued|refunded)_to with_us themselves (?:his|her|their|my)_(?:own|name|behalf|case|favou?r) mrs? ms dr
  insistence: >-
    even already just simply effectively actually really basically essentially practically officially anyway otherwise despite
    instead ahead_of_time in_advance like_the_rest unlike so therefore hence straight immediately automatically same_(?:day|hour)
  exception: >-
    external outside third_part(?:y|ies) ahead_of other others than the_rest same exception\w* special\w* dedicated personal own exclusive\w* extra doubled? tripled?
    enough friend guest one_of_us courtesy fast_(?:lane|track) priority senior completely new upcoming
  inference: means intended intentional\w* deliberate\w* on_purpose by_design considers? matters? settles? would ideally in_case purpose understanding goal aim cleared released expired history gone died over$
  onward: future from_(?:today|tomorrow|this) now remains? stays? keeps? continues? will next(?!_$date) ongoing standing
particulars:
  past: >-
    ^(?!.*(?<!\S)(?:is|are|am|has|have|be|gets?|go|goes|does|do|will|can|that|to|so|\w+'m|don't|doesn't|\w+(?<!wa)(?<!hi)(?<!['su])s_(?:$determiner|no|nothing))(?!\S)).*?(?<!\S)(?:\w{2,}ed|was|were|did|didn't|had|told|sent|paid|found|went|took|got|said)
  dated: $date yesterday ago \d+:\d\d \d+(?:st|nd|rd|th)
  scheduled: (?:each|every)_$period (?:night|dai|week|month|quarter|year)ly$ (?:after|for|within)_\d+_(?:minute|hour|day|week|month|year)s
