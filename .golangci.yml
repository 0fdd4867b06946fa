version: "2"
linters:
  default: standard
  enable: [errorlint, unconvert]
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]
  settings:
    staticcheck:
      # Errors that reach authors and players are whole sentences.
      checks: [all, -ST1005, -ST1000, -ST1003, -QF1001, -QF1008]
formatters:
  enable: [gofmt]
