/* The commands, each in the file of its name. They return an exit status. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/arguments.h"
#include "common/complain.h"
#include "common/stage.h"

int run_info(const stage *stage, const arguments *arguments);
int run_see(const stage *stage, const arguments *arguments);
int run_rays(const stage *stage, const arguments *arguments);
int run_render(const stage *stage, const arguments *arguments);
int run_explore(const stage *stage, const arguments *arguments);
int run_watch(const stage *stage, const arguments *arguments);
int run_check(const stage *stage, const arguments *arguments);
int run_convert(const stage *stage, const arguments *arguments);

static inline int exit_status(bool done) {
    return done ? EXIT_DONE : EXIT_BAD_INPUT;
}

#endif
