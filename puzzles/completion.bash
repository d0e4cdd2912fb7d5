# Bash completion for fanout. Commands and options come from the program's own help.
# shellcheck shell=bash

_fanout() {
  local program=$1 current=$2 previous=$3 command=${COMP_WORDS[1]} words=
  # Once profile has been given its command, the options are that command's.
  local word commands
  commands=$("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\).*/\1/p')
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    [[ $command == profile ]] && grep -qxF -- "$word" <<<"$commands" && command=$word
  done
  case $previous in
    --algorithm) words='bfs bidirectional astar idastar' ;;
    --goal) words='gap-last gap-first spiral' ;;
    --store) words=$("$program" "$command" --help | sed -n 's/^  --store NAME\(.*\);.*/\1/p' | tr -d ,) ;;
    --split) words='centre colours first-row join' ;;
    --symmetry) words='half-turn quarter-turn' ;;
    --part) words='1 2' ;;
    --isa) words=$("$program" info | sed -n 's/^instruction sets://p') ;;
    --encoding) words=$("$program" "$command" --help | sed -n 's/.*Encodings://p' | tr -d ',.') ;;
    *)
      if ((COMP_CWORD == 1)); then
        words="$commands --help --version"
      elif [[ $current == -* ]]; then
        words="$("$program" "$command" --help | sed -n 's/^  \(-., \)\?\(--[a-z-]*\).*/\2/p') --help"
      elif [[ $command == profile && $previous != --svg ]]; then
        words=$commands
      fi
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _fanout fanout
