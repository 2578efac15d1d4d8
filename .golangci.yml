version: "2"

run:
  allow-parallel-runners: true

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt]

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - misspell
    - nolintlint
    - unconvert
    - usestdlibvars
    - wastedassign
  exclusions:
    presets: [std-error-handling]
  settings:
    staticcheck:
      # The default checks, less ST1011: settings keep RocketMQ's names, such as timerMaxDelaySec.
      checks: [all, -ST1000, -ST1003, -ST1011, -ST1016, -ST1020, -ST1021, -ST1022]
    nolintlint:
      require-explanation: true
      require-specific: true
    # Who may import whom: engine < lessons < web < server and wasm.
    depguard:
      rules:
        engine:
          files: ["${config-path}/engine/**", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - github.com/mqlab/mqlab/engine
            - go.yaml.in/yaml/v3
        below-lessons:
          files: ["${config-path}/engine/**"]
          deny:
            - { pkg: github.com/mqlab/mqlab/lessons, desc: engine imports nothing else of ours }
        below-web:
          files: ["${config-path}/engine/**", "${config-path}/lessons/**"]
          deny:
            - { pkg: github.com/mqlab/mqlab/web, desc: only the hosts import web }
        below-server:
          files: ["$all", "!${config-path}/server/**"]
          deny:
            - { pkg: github.com/mqlab/mqlab/server, desc: only server imports server }
        below-wasm:
          files: ["$all", "!${config-path}/wasm/**"]
          deny:
            - { pkg: github.com/mqlab/mqlab/wasm, desc: only wasm imports wasm }
        # The live world: livehost < its codecs < liveroom and mqtest.
        livehost:
          files: ["${config-path}/server/internal/livehost/**", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - github.com/gofrs/flock
            - github.com/mqlab/mqlab/engine
            - github.com/mqlab/mqlab/server/internal/livehost
        codec:
          files: ["${config-path}/server/internal/remoting/**"]
          list-mode: strict
          allow:
            - $gostd
            - github.com/mqlab/mqlab/engine/
            - github.com/mqlab/mqlab/server/internal/livehost
            - github.com/mqlab/mqlab/server/internal/pipetest
            - github.com/mqlab/mqlab/server/internal/remoting
