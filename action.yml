name: memaudit
description: Audit AI agents' memory stores, and fail on new findings.
inputs:
  path:
    description: The stores to scan, one a line.
    default: .
  fail-on:
    description: low, medium, high, critical or never.
    default: high
  baseline:
    description: A baseline file. It is read from `trusted-ref`.
  policy:
    description: A policy file, which is read from `trusted-ref`, or `strict`.
  rules:
    description: A folder of your own rules. It is read from `trusted-ref`.
  since:
    description: "Gate on what changed since this revision. It needs a checkout with `fetch-depth: 0`."
  trusted-ref:
    description: The revision that holds the baseline, policy and rules. If empty, they come from the working tree.
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
  no-model:
    description: Set to true to judge text by rules alone.
    default: "false"
outputs:
  exit-code:
    description: 0 passed, 1 findings, 2 wrong usage, 3 incomplete audit.
    value: ${{ steps.scan.outputs.exit-code }}
  sarif:
    description: The path of the SARIF report.
    value: ${{ steps.scan.outputs.sarif }}
  markdown:
    description: The path of the Markdown report, which is also the job summary.
    value: ${{ steps.scan.outputs.markdown }}
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.12"
        update-environment: false
    - name: Install memaudit
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      # With -I, a module in the audited checkout cannot stand in for one of Python's own.
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/memaudit-env"
        PATH="$RUNNER_TEMP/memaudit-env/bin:$RUNNER_TEMP/memaudit-env/Scripts:$PATH"
        python -I -m pip install --quiet "$GITHUB_ACTION_PATH"
    - name: Scan
      id: scan
      shell: bash
      # Inputs reach the script as variables, never as code.
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_POLICY: ${{ inputs.policy }}
        INPUT_RULES: ${{ inputs.rules }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_TRUSTED_REF: ${{ inputs.trusted-ref }}
        INPUT_NO_MODEL: ${{ inputs.no-model }}
      run: |
        PATH="$RUNNER_TEMP/memaudit-env/bin:$RUNNER_TEMP/memaudit-env/Scripts:$PATH"
        bash "$GITHUB_ACTION_PATH/action/scan.sh"
