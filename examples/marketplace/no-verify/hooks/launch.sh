# Written by `luahook plugin`. Each hook reads this file, and calls bundled_luahook run DIR --event NAME ...
# The usual path starts no program but luahook. Status 2 would refuse the agent's call, so nothing here ends with it.
#
find_platform() { #
  if [ -r /proc/sys/kernel/arch ] && read -r machine </proc/sys/kernel/arch; then #
    platform=Linux-$machine #
  elif [ -e /proc/sys/abi/vsyscall32 ]; then #
    platform=Linux-x86_64 #
  else #
    platform=$(PATH=$PATH:/usr/bin:/bin && echo "$(uname -s)-$(uname -m)") #
  fi #
} #
#
# The plugin's folder may be read-only, so a binary that has lost its execute bit runs as a copy.
use_copy() { #
  folder=${CLAUDE_PLUGIN_DATA:-${XDG_STATE_HOME:-$HOME/.local/state}/luahook} #
  copy=$folder/luahook-0.2.0-$platform #
  if [ ! -x "$copy" ] || [ ! -s "$copy" ] || [ "$binary" -nt "$copy" ]; then #
    ( #
      PATH=$PATH:/usr/bin:/bin #
      umask 077 #
      mkdir -p "$folder" && cp "$binary" "$copy.$$" && chmod 700 "$copy.$$" && mv -f "$copy.$$" "$copy" #
      rm -f "$copy.$$" #
    ) </dev/null >&2 #
  fi #
  if [ -x "$copy" ]; then binary=$copy; fi #
} #
#
# The failure rule, as luahook would apply it: a call that the guards could not judge does not simply run.
fail_call() { #
  reason="The plugin no-verify could not check this call, as it has no luahook that runs on $platform." #
  reason="$reason Install luahook on your PATH, or switch the plugin off under /plugin." #
  decision="\"permissionDecision\":\"$on_error\",\"permissionDecisionReason\":\"$reason\"" #
  echo "{\"hookSpecificOutput\":{\"hookEventName\":\"$1\",$decision}}" #
} #
#
bundled_luahook() { #
  find_platform #
  binary=${2%/scripts*}/runtime/luahook-$platform #
  if [ -s "$binary" ] && [ ! -x "$binary" ]; then use_copy; fi #
  if [ -s "$binary" ] && [ -x "$binary" ]; then exec "$binary" "$@"; fi #
  if command -v luahook >/dev/null; then exec luahook "$@"; fi #
  on_error=ask #
  case ${2##*/}/$4/$on_error in #
    */warn) ;; #
    scripts/PreToolUse/* | scripts/PreSkillShellCommand/*) fail_call "$4" ;; #
  esac #
  if [ -e "$binary" ] || [ "$4" = WorktreeCreate ]; then #
    echo "The plugin no-verify cannot start luahook for $platform. Install luahook, or the plugin again." >&2 #
    exit 1 #
  fi #
  if [ "$4" = SessionStart ] && [ "${2##*/}" = scripts ]; then #
    echo "{\"systemMessage\":\"The plugin no-verify is inactive: it has no luahook for $platform, and none is on PATH. Install luahook, or switch the plugin off under /plugin.\"}" #
  fi #
  exit 0 #
} #
