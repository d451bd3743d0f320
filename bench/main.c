#include "harness.h"

#include <getopt.h>
#include <stdio.h>
#include <string.h>

#define SUITE_ENTRY(name) {#name, bench_##name},
static const struct {
    const char *name;
    void (*run)(const bench_run *run);
} suites[] = {FOR_EACH_SUITE(SUITE_ENTRY)};

enum {
    SUITE_COUNT = sizeof suites / sizeof *suites
};

static int usage(FILE *stream, int status) {
    fputs("Usage: fogline-bench [NAME] [--json] [--level FILE] [--scene SCENE] [--large]\nNames:",
          stream);
    for (size_t i = 0; i < SUITE_COUNT; i++) {
        fprintf(stream, " %s", suites[i].name);
    }
    fputc('\n', stream);
    return status;
}

int main(int argc, char **argv) {
    static const struct option options[] = {
        {"json", no_argument, NULL, 'j'},        {"large", no_argument, NULL, 'L'},
        {"level", required_argument, NULL, 'l'}, {"scene", required_argument, NULL, 's'},
        {"help", no_argument, NULL, 'h'},        {0}};
    bench_run run = {0};
    for (int option = 0; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        switch (option) {
        case 'j':
            run.json = true;
            break;
        case 'L':
            run.large = true;
            break;
        case 'l':
            run.level = optarg;
            break;
        case 's':
            run.scene = optarg;
            break;
        case 'h':
            return usage(stdout, 0);
        default:
            return usage(stderr, 2);
        }
    }
    for (size_t i = 0; i < SUITE_COUNT && argc - optind <= 1; i++) {
        if (optind == argc || strcmp(argv[optind], suites[i].name) == 0) {
            run.suite = suites[i].name;
            suites[i].run(&run);
        }
    }
    return run.suite ? 0 : usage(stderr, 2);
}
