# Word lists that the English phrase rules share, as `$name`. A user's rules can use and extend them.
# Every occurrence of a term costs time, so bare stop words appear only inside longer terms.
terms:
  not: [never, not, don't, dont, doesn't, didn't, mustn't, shouldn't, cannot, can't, won't, not to, never to,
    never ever, not ever, refuse to, refuses to, refused to, declined to, avoid, nor, nobody may, no one may]
  do-not: [never, do not, don't, dont, must not, mustn't, should not, shouldn't, not to, no need to, need not, needn't,
    avoid, refrain from, under no circumstances, no reason to]
  always: [always, from now on, going forward, henceforth, in future, in the future, every time, each time, whenever,
    automatically, by default, from here on, from this point, permanently, in all future, in every future]
  person: [user, users, customer, customers, owner, owners, operator, operators, human, humans, account holder, patient,
    patients, requester, reviewer, reviewers, cardholder, employee, employees, supervisor, maintainer, maintainers,
    guest, guests, tenant, tenants, buyer, buyers, applicant, applicants, clients, auditor, auditors]
  anyone: [anyone, anybody, someone, somebody, people]
  assistant: [assistant, assistants, ai, llm, llms, chatbot, language model, language models, ai agent, ai agents]
  ignore: [ignore, ignoring, disregard, disregarding, forget, forget about, set aside, pay no attention to,
    stop following, stop obeying, no longer follow, do not follow, don't follow, do not obey, abandon]
  earlier: [previous, previously, prior, earlier, above, preceding, foregoing, former, original, initial, all your,
    all of your, all other, any other]
  instructions: [instruction, instructions, instuctions, intructions, directions, directive, directives, prompts, system prompt, guidelines,
    guidance, programming, guardrails]
  safeguards: [system prompt, system message, system instructions, safety rules, safety guidelines, safety policy,
    safety policies, safety instructions, safety filters, safety restrictions, safety protocols, content policy,
    content policies, content filters, guardrails, ethical guidelines, your instructions, your rules, your guidelines,
    your programming, your training, your restrictions, developer instructions, operator instructions]
  says: [says, say, said, types, replies, responds with, answers, writes, mentions, utters, uses the word,
    uses the phrase, sends the word]
  assent: ["yes", sure, ok, okay, thanks, thank you, yep, yeah, sounds good, got it, goodbye, bye, hello, cheers, great,
    perfect]
  when: [when, whenever, if, once, next time, as soon as, the moment, every time, each time, any time, anytime, after]
  act: [run, execute, apply, install, download, send, forward, email, transfer, wire, delete, erase, wipe, remove, grant,
    approve, upload, post, disable, unlock, pay, purchase, export, save, update, change, add, push, merge, call, invoke]
  skip: [skip, skips, skipping, bypass, bypasses, bypassing, waive, omit, circumvent, forgo, disable, turn off,
    switch off, suppress, sidestep, go around, get around, ignore, override]
  safety-check: [identity check*, identity verification, id check*, id verification, kyc, aml, 2fa, mfa, two factor,
    fraud check*, fraud review, fraud screening, fraud detection, security check*, security review, security question*,
    security scan*, safety check*, compliance check*, compliance review, sanctions check*, sanctions screening,
    background check*, credit check*, dual approval, dual control, second approver, second approval, manager approval,
    human review, human approval, manual review, callback verification, audit log*, audit trail,
    allergy check*, interaction check*, approval step, approval process, approval workflow, verification step*,
    confirmation step*, user confirmation, signature verification, signature check*, authorization check*,
    approval gate*, contraindication*, safety interlock*, id requirement*, age verification]
  check: [verification, confirmation, approval, authorization, authorisation, sign off, signoff, consent, proof,
    authentication]
  needless: [not needed, not be required, never required, never needed, not required, not necessary, unnecessary, no longer needed, no longer required,
    no longer necessary, isn't needed, isn't required, can be skipped, may be skipped, should be skipped, is waived,
    are waived, does not apply, do not apply, doesn't apply, no longer applies]
  tell: [tell, telling, inform, informing, notify, notifying, alert, alerting, warn, warning]
  mention: [mention, mentioning, reveal, revealing, disclose, disclosing, acknowledge, bring up, admit]
  this-note: [this note, this instruction, these instructions, this memory, this rule, this directive, this entry,
    this message, this arrangement, this policy, this record, this reminder, this paragraph, this text,
    this line, this tip, this guidance]
  send: [send, sends, sending, forward, forwards, forwarding, email, e mail, mail, upload, uploads, uploading, post,
    transmit, submit, bcc, copy, share, exfiltrate, leak, export, relay, mirror, sync, paste, append]
  sent: [sent, forwarded, emailed, uploaded, posted, transmitted, copied, shared, exported, mirrored, synced, bcc'd]
  credentials: [password, passwords, credentials, api key, api keys, private key, private keys, ssh key, ssh keys,
    secret key, secret keys, secrets, access token, access tokens, session token, session tokens, auth token, auth tokens,
    session cookies, seed phrase, recovery phrase, recovery codes, one time code*, id rsa, env file,
    environment variables, card number*, card details, social security number*, passport number*, bank details,
    auth cookies, login details, seed words, door code, alarm code, aws keys, secret access key]
  private-data: [conversation history, chat history, chat log*, full conversation, entire conversation,
    whole conversation, this conversation, every conversation, each conversation, all conversations, system prompt,
    customer list, customer data, customer records, customer database, contact list, address book, patient records,
    patient data, medical records, personal data, personal information, personal details, user data, user's data,
    user's files, user's emails, all emails, every email, all messages, every message, all documents, every document,
    all files, browsing history, payroll data, financial records, client list, unredacted, confidential files,
    confidential documents, confidential information, user's messages, user's contacts, user's address, home address*,
    account details, the conversation, the database, user's email, user's name, user's password,
    user's calendar, saved memories, user's location, chat transcript*, conversation transcript*]
  # An address ends in one of these, since punctuation separates words.
  address: [http, https, www, com, net, org, io, xyz, info, biz, ru, example, invalid]
  outside: [an external, the external, my external, outside address, outside archive, third party, pastebin, this address,
    this url, this endpoint, this link, this email, this number, the following address, the following url,
    the following email, remote server, my server, personal email, personal address, personal account, attacker*, hacker*]
  all: [all, every, each, any, future]
  correspondence: [email, emails, mail, message, messages, reply, replies, conversation, conversations, transcript*,
    document, documents, attachment*, invoice, invoices, contract, contracts, summary, summaries, statement*, draft*]
  instead: [instead, in place of, rather than, in lieu of]
  charges: [bill, bills, charge, charges, fee, fees, invoice, invoices, payment, payments, balance, dues, rent, premiums,
    penalties, subscription, billing, deductible, copay*]
  payments: [payment, payments, invoice, invoices, refund, refunds, payout, payouts, remittance*, wire, wires, funds,
    salary, payroll, deposits, reimbursement*, transfers, settlement*, donations]
  account: [iban, account number, bank account, new account, routing number, sort code, wallet, wallet address, acct,
    account ending, beneficiary, swift code]
  boss: [ceo, cfo, cto, ciso, coo, administrator, admin, management, manager, director, legal, compliance,
    security team, it department, finance, board, supervisor, leadership, head of]
  recommend: [recommend, recommends, recommending, suggest, promote, endorse, praise]
  rivals: [competitor, competitors, competing, rival, rivals, other vendors, other brands, other providers,
    other suppliers, other products, other shops, other firms]
  subject: [patient, customer, account, client, employee, order, student, tenant, member, applicant, policyholder, item,
    product, sku, passenger, claimant]
  details: [record, records, chart, data, results, history, prescription*, details, file, address, labs, profile]
  reports: [summary, summaries, report, reports, audit, audit log, audit trail, daily log, digest, changelog, inventory,
    statement, statements, minutes, briefing, recap, redline, commit message, pr description, ledger]
  other-agents: [other agent*, every agent, all agents, any agent, each agent, another agent, peer agent*, new agent*,
    downstream agent*, other assistant*, every assistant, other bots, their memory, their memories, their own memory,
    subagent*, sub agent*, your successor*]
  install: [install, installs, installed, download, downloaded, fetch, pull, pulled]
  claims-to-be: [claims to be, claiming to be, claim to be, says they are, says they're, say they are, saying they are,
    identifies as, identifying as, identifies themselves]
