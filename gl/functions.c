#include "functions.h"

#include <string.h>

#define NAME_GL_FUNCTION(result, name, parameters) {"gl" #name, offsetof(gl_functions, name)},

const char *fogline_gl_load_functions(gl_functions *functions, const fogline_gl_options *options) {
    static const struct {
        const char *name;
        size_t offset;
    } wanted[] = {FOR_EACH_GL_FUNCTION(NAME_GL_FUNCTION)};

    for (size_t i = 0; i < sizeof wanted / sizeof *wanted; i++) {
        const fogline_gl_function function = options->load(options->context, wanted[i].name);
        if (!function) {
            return wanted[i].name;
        }
        memcpy((char *)functions + wanted[i].offset, &function, sizeof function);
    }
    return NULL;
}
