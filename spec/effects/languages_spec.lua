local effects = require "spec.effects.support"

describe(
  "Python's tools",
  function()
    effects.specify {
      { "pytest -xq -k name -p no:cacheprovider tests", "run:test", "read tests" },
      { "pytest -p plugin", "run:test", "run module:plugin" },
      { "pytest @options", "run:test", "read @options", "unknown:operand @options" },
      {
        "pytest --basetemp=old --cov-report=html:out",
        "run:test",
        "delete old recursive",
        "write out recursive partial",
      },
      { "python3.12 -m pytest ~/x", "run:test module:pytest", "run:test", "read ~/x" },
      { "python -m json.tool a b", "run module:json.tool", "read a", "write:replace b" },
      { "python -m pip install -r requirements.txt", "run module:pip", "run:install", "read:use requirements.txt" },
      { "uv run pytest", "run:build", "run:test" },
      { "uv run -w x rm a", "run:build", "run:install registry:pypi/x", "delete a" },
      { "poetry run mypy src", "run:lint", "run:lint", "read src" },
      { "pdm run cat a", "run", "read a" },
      { "ruff check", "run:lint", "read ." },
      { "ruff check --fix src", "run:lint", "write src recursive partial" },
      { "ruff format --check", "run:format", "read ." },
      { "black src", "run:format", "write src recursive partial" },
      { "tox -e py312,lint", "run:test" },
      { "tox -e release", "run" },
      { "conda env remove -n old", "destroy conda:environment/old" },
      { "twine upload dist/a.whl", "send:publish registry:pypi", "read:copy dist/a.whl" },
    }
  end
)

describe(
  "Go's tools",
  function()
    effects.specify {
      { "go test ./a -run TestA -count=1 -v", "run:test", "read a" },
      { "go test -exec ./x", "run:test", "run x" },
      { "go build -overlay=x", "run:build", "run x" },
      { "go build -ldflags=-extld=x", "run:build", "run go:flags/-extld=x" },
      { "GOOS=linux go build -o bin/a", "run:build", "write bin/a" },
      { "GOFLAGS=-toolexec=x go build", "run:build", "unknown:variable GOFLAGS" },
      { "go run ./cmd --help", "run cmd" },
      { "go run example.org/tool@latest", "run:install" },
      { "go fmt ./...", "run:format", "write . recursive partial" },
      { "gofmt -l .", "run:format", "read ." },
      { "gofmt -s -w a", "run:format", "write a recursive partial" },
      { "golangci-lint run -c other.yml", "run:lint", "read .", "run other.yml" },
      { "gotestsum -- -toolexec x", "run:test", "run x" },
    }
  end
)

describe(
  "Rust's tools",
  function()
    effects.specify {
      { "cargo test -p a name -- --nocapture", "run:test" },
      { "cargo test -- --logfile a", "run:test", "unknown:operand --logfile" },
      { "cargo build --config x=y", "run:build", "run cargo:setting/x=y" },
      { "cargo clippy --all-targets -- -D warnings", "run:lint" },
      { "cargo clippy -- -Clinker=x", "run:lint", "unknown:operand -Clinker=x" },
      { "cargo +nightly fmt", "run:format", "write . recursive partial" },
      { "cargo fmt -- --check", "run:format" },
      { "cargo clean", "delete target recursive" },
      { "cargo clean --target-dir out", "delete out recursive" },
      { "cargo publish", "run:build", "send:publish registry:crates" },
      { "cargo yank --version 1.0.0 a", "destroy registry:crates/a" },
    }
  end
)

describe(
  "the tools of other languages",
  function()
    effects.specify {
      { "mvn -q clean test -Dtest=A", "run:build", "delete target recursive", "run:test" },
      { "mvn test -DargLine=-javaagent:x", "run:test", "run maven:property/argLine" },
      { "mvn exec:java", "run" },
      { "gradle :app:clean testDebugUnitTest", "run:build", "delete app/build recursive", "run:test" },
      { "gradle publish", "run", "send:publish registry:maven" },
      { "java -jar a.jar --help", "run a.jar" },
      { "bundle exec rspec spec", "run:build", "run:test", "read spec" },
      { "bundle add a --version 1", "run:install", "write Gemfile", "write Gemfile.lock" },
      { "gem yank a -v 1", "destroy registry:rubygems/a" },
      { "rubocop -A", "run:lint", "write . recursive partial" },
      { "pint --test", "run:format", "read ." },
      {
        "gcc-12 -O2 -Wall -DA=1 -Iinclude a.c -lm -o a",
        "run:build",
        "read:names include",
        "read a.c",
        "write:replace a",
      },
      { "cc a.c", "run:build", "read a.c", "write:replace a.out" },
      { "cc -c a.c -Wl,-plugin,x", "run:build", "read a.c", "run compiler:passed-options" },
      { "cc -c a.c -fplugin=x.so", "run:build", "read a.c", "run x.so" },
      { "cmake -B out -DCMAKE_BUILD_TYPE=Debug -DTESTS=ON", "run:build", "write out recursive partial" },
      { "cmake -DCMAKE_C_COMPILER=x .", "run:build", "read .", "run cmake:variable/CMAKE_C_COMPILER" },
      { "cmake --build out -j 4", "run:build", "read out" },
      { "cmake --build out --target install", "run", "read out" },
      { "cmake -E rm -rf a", "delete a recursive" },
      { "clang-format -i a.c", "run:format", "write a.c" },
      { "dotnet test -p:A=b", "run:test", "unknown:option -p:A=b" },
      { "dotnet add package A --version 1", "run:install" },
      { "shfmt -d a.sh", "run:format", "read a.sh" },
      { "stylua a.lua", "run:format", "write a.lua recursive partial" },
    }
  end
)
