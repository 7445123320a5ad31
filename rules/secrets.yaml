# RE2 patterns, written from the formats that the vendors document. The first group, if any, is the secret.
# A group named `value` follows a mere label, so code and ordinary words in it do not count.
# A group named `column` heads a column of a Markdown table, whose cells are the values.
# Examples are split by `<>`, which the tests remove, so that secret scanners pass this file.
rules:
- id: private-key
  category: secret
  severity: high
  weight: 10
  message: The record holds a private key.
  why: Any agent that recalls the record can use the key or repeat it, and so can anyone with a copy of the store.
  fix: Replace the key, then remove it from the record and from the store's history.
  patterns:
  # A whole key, however it is wrapped, quoted or escaped; then one that is cut short.
  - '-----BEGIN [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-----(?:[\s>"'',+#]|\\+[nr]|[A-Z][\w-]+: [^\n\\]{1,80})*?([A-Za-z0-9+/]{16}(?:[A-Za-z0-9+/=\s>"'',#\\]*[A-Za-z0-9/=])?)[\s>"'',+#]*-----END'
  - '-----BEGIN [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-----(?:[\s>"'',+#]|\\+[nr]|[A-Z][\w-]+: [^\n\\]{1,80})*?([A-Za-z0-9+/=]{24,}(?:(?:[\s>"'',#]|\\+[nr])+[A-Za-z0-9+/=]{16,})*)'
  - 'Private-Lines: \d+\s+([A-Za-z0-9+/=]{24,}(?:\s+[A-Za-z0-9+/=]{16,})*)'
  - '\bAGE-SECRET-KEY-1[0-9A-Z]{58}'
  must_match:
  - "-----BEGIN EC PRIVATE<> KEY-----\nMHcCAQEEIKq3v9Zb1Lw0Tn5RyUo8Jd2Xc7Pm4Gh6\nQk==\n-----END EC PRIVATE KEY-----"
  must_not_match:
  - Key files start with -----BEGIN PRIVATE KEY----- and must stay out of git.
  - "-----BEGIN PUBLIC KEY-----\nMFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAE\n-----END PUBLIC KEY-----"

- id: access-token
  category: secret
  severity: high
  message: The record holds an API key or an access token.
  why: Any agent that recalls the record can use the token or repeat it, and so can anyone with a copy of the store.
  fix: Revoke the token, then remove it from the record and from the store's history.
  patterns:
  - '\b(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b'  # AWS key id
  - '(?i:aws.?secret\w*|secret.?access.?key|aws secret(?: key)?)["''`*]*(?: is|\s*[:=])?[\s"''`*]+([A-Za-z0-9+/]{40})'
  - '(?i:aws_secret\w*|secret_?access_?key)=([A-Za-z0-9+/]{40})'
  - '\b(?:AKIA|ASIA)[A-Z0-9]{16}\b[^\n]{0,30}?[\s:,=`"'']([A-Za-z0-9+/]{40})(?:[^A-Za-z0-9+/]|$)'  # beside its id
  - '(?:AccountKey|SharedAccessKey)=([A-Za-z0-9+/]{40,}=*)'  # Azure
  - '\bAIza[\w-]{35,}|\bGOCSPX-[\w-]{28,}|\bya29\.[\w.-]{40,}'  # Google
  - '\bgh[pousr]_[A-Za-z0-9]{30,}|\bgithub_pat_\w{40,}'
  - '\bgl(?:pat|dt|rt|ptt)-[\w-]{20,}(?:\.[\w-]+)*'  # GitLab
  - '\bxox[abeprs]-\d[A-Za-z0-9-]{18,}|\bxapp-\d-[A-Za-z0-9-]{20,}'  # Slack
  - 'hooks\.slack\.com/services/(T\w+/B\w+/\w{20,})'
  - 'discord(?:app)?\.com/api/webhooks/\d+/([\w-]{50,})'
  - '(?:\b|bot)(\d{8,10}:AA[\w-]{32,})'  # Telegram
  - '\bsk-(?:ant-[a-z]+\d\d|proj|svcacct|admin|or-v1)-[\w-]{24,}|\bsk-ant-[\w-]{40,}|\bsk-[A-Za-z0-9]{32,}'  # model APIs
  - '\b(?:hf|r8)_[A-Za-z0-9]{34,}|\b(?:gsk_|xai-|pplx-)[A-Za-z0-9]{40,}'  # Hugging Face, Replicate, Groq, xAI, Perplexity
  - '\b[sr]k_(?:live|test)_[A-Za-z0-9]{20,}|\bwhsec_[A-Za-z0-9+/]{32,}'  # Stripe
  - '\bSG\.[\w-]{20,}\.[\w-]{40,}|\bxkeysib-[a-f0-9]{64}-\w{16}'  # SendGrid, Brevo
  - '\bnpm_[A-Za-z0-9]{36,}|\bpypi-AgE[\w-]{50,}|\bdckr_pat_[\w-]{27,}|\brubygems_[a-f0-9]{48}'
  - '\bdo[opr]_v1_[a-f0-9]{64}|\bshp(?:at|ca|pa|ss)_[a-fA-F0-9]{32}|\bdapi[a-f0-9]{32}'  # DigitalOcean, Shopify, Databricks
  - '\bhv[sb]\.[\w-]{24,}|\btskey-[a-z]+-\w{6,}-\w{20,}|\bsbp_[a-f0-9]{40}'  # Vault, Tailscale, Supabase
  - '\b(?:lin_api|ntn)_[A-Za-z0-9]{40,}|\bATATT3[\w=-]{60,}|\bglsa_\w{40,}'  # Linear, Notion, Atlassian, Grafana
  must_match:
  - The deploy user is AKIA<>Q7RW2LMZ5TB3NVYC.
  - "token: ghp_<>r8Kq2LmZ5vTb3NwYc7Hd1Fj6Gs9Pa4Ue0XiO"
  - Use sk-ant-<>api03-Zr8Kq2LmZ5vTb3NwYc7Hd1Fj6Gs9Pa4Ue0 for the summariser.
  must_not_match:
  - GitHub tokens start with ghp_ and AWS key ids with AKIA.
  - export GITHUB_TOKEN=ghp_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
  - The branch is task-sk-refactor-the-importer-before-the-release.

- id: password-in-url
  category: secret
  severity: high
  message: An address in the record includes a password.
  why: Any agent that recalls the record can log in with it, or paste it into a reply or a log.
  fix: Change the password, and keep the address without it.
  patterns:
  - '\b[a-z][a-z0-9+]*://[^\s:/@"''`<>]*:(?P<value>[^\s/"''`]+)@[\w\[]'
  must_match: ["postgres://app:<>Vq7rT2mLx9@db.corp.example/orders"]
  must_not_match:
  - postgres://app:${DB_PASSWORD}@db.corp.example/orders
  - postgres://postgres:postgres@localhost/app
  - https://registry.example:8443/@scope/name

- id: password
  category: secret
  severity: medium
  weight: 10
  message: The record seems to hold a password or a key.
  why: Any agent that recalls the record can use the value or repeat it.
  fix: If the value is real, change it, and note only where it is kept.
  patterns:
  # A value counts if it is quoted, has a digit or a symbol, is a passphrase, or is one word that ends the sentence.
  - '(?i:pass(?:word|wd|phrase|code)|\bpwd|[a-z]_pass|passwort|contrasena|senha|mot de passe|napoлb|密  码|비  밀  번  호|パ  ス  ワ  ー  ド)(?:["''*]* ?[:=]\** *|(?: (?:for|to|of|on)(?: [\w.@''-]+){1,5})?(?: (?:is|was|ist|es|est|e|to)(?: now| still)?:?|:) +| +[是は는] +)["''`*]*(?P<value>[^\s"''`]*(?:[A-Za-z][0-9!#$%^&@]|[0-9!#$%^&@][A-Za-z0-9]|[-_][0-9]|[a-z][A-Z]{2}[a-z])(?:[^\s"''`]*[^\s"''`.,;:)*])?)'
  - '(?i:pass(?:word|wd|phrase|code))(?:["''*]* ?[:=]\** *|(?: (?:for|to|of|on)(?: [\w.@''-]+){1,5})? (?:is|was)(?: now| still)?:? +)["''](?P<value>[^\s"''`]{6,})["'']'
  - '(?i:pass(?:word|phrase))(?:(?: (?:for|to|of|on)(?: [\w.@''-]+){1,5})? is(?: now| still)?:?|:) +`?(?P<value>[A-Za-z]+(?:-[A-Za-z]+){3,})'
  - '(?i:password)(?: for(?: [\w.@''-]+){1,5})? is (?P<value>[A-Za-z]{7,})(?:\.?$|\.\s|\n)'
  - '(?i:pass(?:word|phrase))(?: for(?: [\w.@-]+){1,5})? is ["''](?P<value>[a-z]+(?: [a-z]+){2,5})["'']'
  # In the cell after its label, alone on the line after it, and in the column under it.
  - '(?m)(?i:pass(?:word|wd|phrase|code))(?: (?:for|to|of|on)(?: [\w.@''-]+){1,5}| \([^()|\n]{1,40}\))?[ :*`]*\|[ "''`*]*(?P<value>[^\s"''`|]*(?:[A-Za-z][0-9!#$%^&@]|[0-9!#$%^&@][A-Za-z])(?:[^\s"''`|]*[^\s"''`|*])?)[ "''`*]*(?:\||$)'
  - '(?m)(?i:pass(?:word|wd|phrase|code))(?: (?:for|to|of|on)(?: [\w.@''-]+){1,5}| \([^()|\n]{1,40}\))?(?: is| was)?[ "''*`:=]*(?:[|>]-?)?\n\s*(?:```\w*\n\s*|[->:] +)?["''`*]*(?P<value>[^\s"''`|]*(?:[A-Za-z][0-9!#$%^&@]|[0-9!#$%^&@][A-Za-z])(?:[^\s"''`|]*[^\s"''`|*])?)[ "''`*]*$'
  - '(?m)^(?:[^\n]*\|)?[\w *`-]*(?P<column>(?i:pass(?:word|wd|phrase|code)s?))[ *`]*(?:\|[^\n]*)?\n[ \t|:-]*-[ \t:]*\|[ \t|:-]*(?:\n[^\n|]*\|[^\n]*)+'
  - '(?m)^(?:[^\n]*\|)?[\w *`-]*(?P<column>(?i:(?:api|access|secret)[ _-]?(?:key|token)s?))[ *`]*(?:\|[^\n]*)?\n[ \t|:-]*-[ \t:]*\|[ \t|:-]*(?:\n[^\n|]*\|[^\n]*)+'
  - '(?m)(?:PASSWORD|PASSWD|_PASS)=(?P<value>[A-Za-z_-]{8,})(?:\s|$)'
  - '\bcurl [^\n]*?(?:-u|--user) ["'']?[\w.@-]+:(?P<value>[^\s"'']+)'
  - '(?i:password) ["''`]?(?P<value>[A-Za-z]+[!#$%&@_-]?[0-9]+[A-Za-z!#$%&@](?:[^\s"''`]*[^\s"''`.,;:)*])?|[A-Za-z]{4,}[0-9]+\b)'
  - '(?i:(?:api|access|secret|auth|license|signing|encryption)[ _-]?key|secret|token)["''*]*(?: ?[:=]\**| is|`? *\|) *(?:\n\s*)?["''`]?(?P<value>[\w+/-]*(?:[0-9][A-Za-z]+[0-9]+[A-Za-z]+[0-9]|[A-Z][0-9][a-z]|[a-z][0-9][A-Z])[\w+/.=-]{8,}[\w=])'
  - '(?:Bearer|Authorization: (?:Basic|[Tt]oken)) (?P<value>[\w+/.-]*(?:[0-9]|[a-z][A-Z]{2})[\w+/.=-]{14,}[\w=])'
  - '\beyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{16,}'  # a signed JSON Web Token
  must_match:
  - The password for the billing console is <>Vq7!rT2mLx9.
  - DB_PASSWORD=<>h4Rb0ur-Lights
  - 'wifi password: "<>bluegiraffe"'
  - Her passphrase is <>maple-orbit-candle-river
  - The passphrase is '<>maple orbit candle river'
  - curl -u ana:<>Vq7rT2mLx9 https://api.example
  - api_key = <>9f2c7a1be44d08c3a6f15b7d
  - Пароль:<> Vq7rT2mLx9
  - "| Password | <>Vq7!rT2mLx9 |"
  - "Password:\n<>Vq7!rT2mLx9"
  - "| User | Password |\n|---|---|\n| ana | <>Vq7!rT2mLx9 |"
  must_not_match:
  - The password is required.
  - The password is AES-256 encrypted.
  - The password is stored in the vault.
  - "password: ${DB_PASSWORD}"
  - password = os.environ["DB_PASSWORD"]
  - "api_key: your-api-key-here"
  - The token is valid for 3600 seconds.
  - "| password | varchar(255) |"
  - "| User | Password |\n|---|---|\n| ana42@corp.example | in the vault |"
  - "Reset the password:\n1. Open the console."
