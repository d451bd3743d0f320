/* A small job system on POSIX threads, for a game that has none of its own. */
#ifndef EXAMPLES_THREAD_POOL_H
#define EXAMPLES_THREAD_POOL_H

#include <fogline/base.h>

typedef struct thread_pool thread_pool;

/* The thread that waits for a job is one of the workers, so this starts one fewer. Returns NULL if
 * they cannot be started. */
thread_pool *thread_pool_create(size_t worker_count);

/* NULL is allowed. */
void thread_pool_destroy(thread_pool *pool);

/* For fogline_world_options. The pool runs one job at a time: other threads wait their turn. */
fogline_tasks thread_pool_tasks(thread_pool *pool);

#endif
