version: "2"

run:
  timeout: 10m

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - durationcheck
    - errorlint
    - gocheckcompilerdirectives
    - nolintlint
    - revive
    - unconvert
    - wastedassign
  settings:
    errcheck:
      # Nothing useful can be done when the terminal is gone.
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        # These end the test themselves; what they return is for a closer look.
        - (*github.com/trysquare/trysquare/tests/rig.Client).Fail
        - (*github.com/trysquare/trysquare/tests/rig.Client).FailWith
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: exported
          arguments: [disableStutteringCheck]
        - name: package-comments
        - name: context-as-argument
        - name: error-naming
        - name: indent-error-flow
        - name: unreachable-code
    staticcheck:
      # Errors are whole sentences that users read, so they start with a capital and end with a stop.
      checks: [all, -ST1005, -ST1000, -ST1003, -ST1016, -ST1020, -ST1021, -ST1022]

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
