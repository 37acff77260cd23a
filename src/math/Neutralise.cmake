# Copies the LLVM assembly INPUT to OUTPUT, without what ties it to a GPU or loosens its results.
file(READ ${INPUT} text)
foreach(pattern
        "target triple = [^\n]*"
        "source_filename = [^\n]*"
        " addrspace\\([0-9]+\\)"
        " \"[a-z-]+\"=\"[^\"]*\""             # Function attributes, such as target-features.
        " convergent"
        "\nattributes #[0-9]+ = { }"
        ", !fpmath ![0-9]+"
        "\n[^\n]*call void @llvm.assume[^\n]*" # Need not hold in lanes that are switched off.
        "\n![a-z][^\n]*")                      # Named metadata, such as module flags.
  string(REGEX REPLACE "${pattern}" "" text "${text}")
endforeach()
file(WRITE ${OUTPUT} "${text}")
