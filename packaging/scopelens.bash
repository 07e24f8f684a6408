# shellcheck shell=bash
# Completion for scopelens. The options come from the program's own help, so they are never out of date.
_scopelens() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    local commands="inspect trace shapes flow roles check explain diff fix extract specialize edit run profile export" command=() words=""
    if ((COMP_CWORD > 1)) && [[ " $commands " == *" ${COMP_WORDS[1]} "* ]]; then
        command=("${COMP_WORDS[1]}")
    fi

    case $previous in
    --theme) words="light dark" ;;
    --direction) words="down right" ;;
    --captures) words="all traced" ;;
    --target) words="onnxruntime tensorrt static" ;;
    --expand) words="all 0 1 2 3" ;;
    --trace | --scope | --open | --around | --finding | --title | --member | --ignore | --dim | --shape | --value) ;;
    --member-before | --member-after | --show | --iteration | --seed | --only | --input | --tolerance) ;;
    --expose | --rename | --set-* | --bypass | --drop-output) ;;
    --close | --spread | --unfold | --list | --keep | --focus | --steps | --highlight | --mark | --caption | --crop) ;;
    *)
        if [[ $current == -* ]]; then
            words=$("$1" "${command[@]}" --help 2>/dev/null | grep -oE -- '--[a-z][a-z-]*' | sort -u)
        else
            ((COMP_CWORD > 1)) || words=$commands
            compopt -o filenames 2>/dev/null
            mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current"; compgen -f -- "$current")
            return
        fi
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -F _scopelens scopelens
