# shellcheck shell=bash
# Sourced after tap.sh. Drives one headless Chromium over the pipe of its DevTools protocol, which
# gives it a real mouse and keyboard. Chromium ends when the script does, and so closes the pipe.
: "${scratch:?}"

# ask METHOD PARAMETERS: prints the result. Messages are JSON, each ended by a NUL.
ask() {
  local reply
  jq -n -j -c --arg method "$1" --argjson params "$2" --arg session "${session-}" \
    '{id: 1, $method, $params} + if $session == "" then {} else {sessionId: $session} end' >&"$to_browser"
  printf '\0' >&"$to_browser"
  while IFS= read -r -d '' -t 120 reply <&"$from_browser"; do
    [[ $reply == '{"id":1,'* ]] || continue
    jq -c '.result // error(.error.message)' <<<"$reply"
    return
  done
  echo "Chromium did not answer $1" >&2
  return 1
}

tell() { ask "$@" >/dev/null; }

start_browser() {
  local options=(--headless --remote-debugging-pipe --disable-gpu --disable-background-networking
    --disable-quic --no-first-run --disable-component-update --disable-sync) target
  [[ $(id -u) != 0 ]] || options+=(--no-sandbox) # which does not start for root
  mkfifo "$scratch"/{to,from}-browser
  chromium "${options[@]}" --user-data-dir="$scratch/profile" \
    3<"$scratch/to-browser" 4>"$scratch/from-browser" &>"$scratch/browser.log" &
  browser=$!
  exec {to_browser}>"$scratch/to-browser" {from_browser}<"$scratch/from-browser"
  target=$(ask Target.createTarget '{"url": "about:blank"}' | jq -c '{targetId, flatten: true}')
  session=$(ask Target.attachToTarget "$target" | jq -r .sessionId)
}

stop_browser() {
  exec {to_browser}>&-
  wait "$browser"
}

# evaluate JAVASCRIPT: prints its value, and fails if it throws.
evaluate() {
  ask Runtime.evaluate "$(jq -n --arg expression "$1" '{$expression, awaitPromise: true, returnByValue: true}')" |
    jq -r -c 'if .exceptionDetails then error(.result.description) else .result.value end'
}

# show FILE WIDTH HEIGHT THEME: loads the page afresh. The theme is light or dark.
show() {
  tell Emulation.setDeviceMetricsOverride \
    "{\"width\": $2, \"height\": $3, \"deviceScaleFactor\": 1, \"mobile\": false}"
  tell Emulation.setEmulatedMedia "{\"features\": [{\"name\": \"prefers-color-scheme\", \"value\": \"$4\"}]}"
  tell Page.navigate '{"url": "about:blank"}'
  tell Page.navigate "$(jq -n --arg url "file://$1" '{$url}')"
  evaluate 'new Promise((done) => (document.readyState === "complete" ? done() : (onload = () => done())))' >/dev/null
}

# mouse EVENT POINT: with the left button, at a point such as {"x": 1, "y": 2}.
mouse() {
  tell Input.dispatchMouseEvent "$(jq --arg type "$1" '. + {$type, button: "left", clickCount: 1}' <<<"$2")"
}

click() {
  mouse mousePressed "$1"
  mouse mouseReleased "$1"
}

drag() {
  mouse mousePressed "$1"
  mouse mouseMoved "$2"
  mouse mouseReleased "$2"
}
