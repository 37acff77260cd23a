# Completion for crosslane, in bash or in zsh after bashcompinit. The words come from its own help.
# shellcheck shell=bash
_crosslane() {
  local word=${COMP_WORDS[COMP_CWORD]} choices=
  if ((COMP_CWORD == 1)); then
    choices=$("${COMP_WORDS[0]}" --help | sed -n 's/^  \([a-z][a-z]*\)  *[A-Z].*/\1/p')
  elif [[ ${COMP_WORDS[COMP_CWORD - 1]} == --device ]]; then
    choices='cpu reference nvidia'
  elif [[ $word == -* ]]; then
    choices=$("${COMP_WORDS[0]}" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -oE -- '--[a-z][a-z-]+' | sort -u)
  fi
  # shellcheck disable=SC2207 # None has a space.
  COMPREPLY=($(compgen -W "$choices" -- "$word"))
}
complete -o default -F _crosslane crosslane
