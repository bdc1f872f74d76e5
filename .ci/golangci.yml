version: "2"
run:
  relative-path-mode: gomod
linters:
  default: standard
  enable: [errorlint, misspell, modernize, unconvert, unparam]
  settings:
    modernize:
      # easyjson has no omitzero, and tools/schema reads omitempty as "optional".
      disable: [omitzero]
    misspell:
      ignore-rules: [colour]
  exclusions:
    rules:
      # The linter does not know that go:wasmexport is a use.
      - path: wasm/(main|heap)\.go
        linters: [unused]
formatters:
  enable: [gofmt]
