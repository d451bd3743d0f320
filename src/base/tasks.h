/* Work for the game's job system. */
#ifndef FOGLINE_BASE_TASKS_H
#define FOGLINE_BASE_TASKS_H

#include "fogline/base.h"

/* At least 1. */
static inline size_t count_workers(const fogline_tasks *tasks) {
    return tasks->enqueue && tasks->worker_count > 1 ? tasks->worker_count : 1;
}

/* Returns when task(data, i) has run for every i below count. Tasks must not allocate. */
static inline void run_tasks(const fogline_tasks *tasks, fogline_task *task, void *data,
                             uint32_t count) {
    if (count > 1 && count_workers(tasks) > 1) {
        tasks->wait(tasks->context, tasks->enqueue(tasks->context, task, data, count));
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        task(data, i);
    }
}

#endif
