# shellcheck shell=sh
# Looks after a folder of builds. Source it after java.sh, with $builds set.

lock=${builds:?}/.lock
work=$builds/.work-$$

# The lock names its owner, so that one left by a killed build can be taken over.
take_lock() {
  mkdir -p "$builds" 2>/dev/null || true
  [ -w "$builds" ] || fail "cannot build, as $builds is not writable"
  waited=0
  until ln -s $$ "$lock" 2>/dev/null; do
    if owner=$(readlink "$lock") && ! kill -0 "$owner" 2>/dev/null; then
      rm -rf "$builds/.work-$owner" "$lock"
    else
      sleep 1
      waited=$((waited + 1))
      [ $waited != 60 ] || echo "Waiting for process $owner to build. If it is not, remove $lock"
    fi
  done
  trap 'rm -rf "$work" "$lock"' EXIT
  trap 'exit 130' HUP INT TERM
}

# Keeps the latest build, which a launch may be about to use, and those that are running.
remove_old_builds() {
  running=$(ps -A -ww -o args= 2>/dev/null) || true
  # shellcheck disable=SC2012 # the names are digits
  ls -t "$builds" | sed 1d | while read -r old; do
    case $running in *"/${builds##*/}/$old/"*) ;; *) rm -rf "${builds:?}/$old" ;; esac
  done
}
