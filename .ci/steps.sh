# Runs steps two at a time, with their logs in $work. A step's output is printed whole when it ends.
AT_ONCE=2
running=0
steps=0
failed=()

# Each step writes a line here as it ends.
mkfifo "$work/ended"
exec 3<>"$work/ended"

report_next() {
  local status took log name outcome=passed
  read -r -u 3 status took log name
  running=$((running - 1))
  if [ "$status" != 0 ]; then
    outcome=FAILED
    failed+=("$name")
  fi
  printf '\n== %s: %s in %d s (at %d s)\n' "$name" "$outcome" "$took" "$SECONDS"
  cat "$work/$log"
}

# step NAME COMMAND...
step() {
  local name=$1 log=$((++steps)).log
  shift
  [ "$running" -lt "$AT_ONCE" ] || report_next
  running=$((running + 1))
  printf '\n-- Starting: %s\n' "$name"
  (
    # A background job would otherwise ignore Ctrl-C, and so would all that it starts.
    trap - INT QUIT
    began=$SECONDS status=0
    "$@" </dev/null >"$work/$log" 2>&1 3>&- || status=$?
    echo "$status $((SECONDS - began)) $log $name" >&3
  ) &
}

wait_for_all() { while [ "$running" -gt 0 ]; do report_next; done; }

# For a step that keeps every core busy. Beside another, both would use more processor time, and tests would time out.
step_alone() {
  wait_for_all
  step "$@"
  wait_for_all
}

# Waits for the last steps, and fails if any step has.
finish() {
  wait_for_all
  if [ "${#failed[@]}" -gt 0 ]; then
    printf '\nFAILED: %s' "${failed[@]}"
    echo
    exit 1
  fi
  printf '\nAll %d steps passed in %d s\n' "$steps" "$SECONDS"
}
