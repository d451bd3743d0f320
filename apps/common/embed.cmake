# Writes NAME.json as a C array into OUTPUT, for common/NAME.h to declare.
file(READ ${NAME}.json digits HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes ${digits})
file(WRITE ${OUTPUT} "#include \"common/${NAME}.h\"
const unsigned char ${NAME}_json[] = {${bytes}};
const size_t ${NAME}_json_size = sizeof ${NAME}_json;
")
