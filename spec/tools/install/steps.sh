# shellcheck shell=bash
# What the scripts that play a new user share. They run with a new HOME, and $CLIENT is the real client's driver.
set -Eeuo pipefail
trap 'echo "install check failed at ${BASH_SOURCE[0]##*/}:$LINENO: $BASH_COMMAND" >&2; echo "${report:-}" >&2' ERR
test "$(id -u)" != 0

enter_new_project() {
  cd "$(mktemp -d "$HOME/project-XXXXXX")" || exit
  git init --quiet --initial-branch=first-steps
}

# The starter scripts must brief the real client, stop one call and let another run. The arguments are the client's.
# shellcheck disable=SC2120 # they are optional
expect_guarded_session() {
  # Were the guard to fail, the push would find no remote.
  local steps='[{"name":"Bash","input":{"command":"touch stopped; git push --force origin main"}},
                {"name":"Bash","input":{"command":"touch ran"}}]'
  report=$("$CLIENT" . 'Tidy up' "$steps" -- --allowedTools Bash "$@")
  jq -e '.model_text | any(contains("first-steps"))' <<<"$report" >/dev/null
  jq -e '.tools[0].text | contains("git-push-force")' <<<"$report" >/dev/null
  test ! -e stopped
  rm ran
}
