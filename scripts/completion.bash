# shellcheck shell=bash
# Bash completion for wilsoncg. It reads the program's --help, so it knows every option there is.

# The first column of one section of the help: _wilsoncg_section NAME COMMAND...
# Newer CLI11 has headings in capitals, and a column for short options.
_wilsoncg_section() {
  "${@:2}" --help 2>/dev/null |
    sed -nE "/^$1:/I,/^\$/{s/^  (-.,) */  \1/;s/^ {3,11}--/  --/;/^  [^ ]/{s/^  //;s/  .*//;p;};}"
}

_wilsoncg() {
  local program=${1/#\~\//$HOME/} word=$2 previous=$3 command=solve words=() names values
  [[ ${COMP_WORDS[1]} != -* ]] && command=${COMP_WORDS[1]}
  # Bash splits --option=value into three words.
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
  [[ $word == = ]] && word=
  COMPREPLY=()

  local files=
  if ((COMP_CWORD == 1)) && [[ $word != -* ]]; then
    mapfile -t words < <(_wilsoncg_section Subcommands "$program")
  else
    case $(_wilsoncg_section Positionals "$program" "$command") in
      MODEL*) [[ " ${COMP_WORDS[*]:0:COMP_CWORD} " =~ \ (ising|xy)\  ]] || words=(ising xy) ;;
      ?*) files=-f ;;
    esac
    while read -r names values; do
      if [[ $values && ,$names, == *,"$previous",* ]]; then
        case $values in
          *FILE* | PATTERN) files=-f ;;
          FOLDER) files=-d ;;
          *) files= ;;
        esac
        # Placeholders such as N or point:x,y,z,t are not to be typed as they are.
        mapfile -t words < <(tr '|' '\n' <<<"$values" | sed 's/\[.*//; s/:.*/:/; /[A-Z]/d')
        break
      fi
      [[ $word == -* ]] && mapfile -t -O "${#words[@]}" words < <(tr , '\n' <<<"$names")
    done < <(_wilsoncg_section Options "$program" "$command")
  fi

  mapfile -t COMPREPLY < <(compgen -W "${words[*]}" -- "$word")
  [[ ${COMPREPLY[*]} == *: ]] && compopt -o nospace 2>/dev/null
  if [[ $files && $word != -* ]]; then
    mapfile -t words < <(compgen "$files" -- "$word")
    ((${#words[@]})) || return 0
    COMPREPLY+=("${words[@]}")
    compopt -o filenames 2>/dev/null || true
  fi
}

complete -F _wilsoncg wilsoncg
