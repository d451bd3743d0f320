#define _POSIX_C_SOURCE 200809L
#include "thread_pool.h"

#include <pthread.h>
#include <stdlib.h>

struct thread_pool {
    pthread_mutex_t turn; /* held from a job's enqueue to its wait */
    pthread_mutex_t lock; /* guards all below */
    pthread_cond_t has_work, has_finished;
    fogline_task *task;
    void *data;
    uint32_t count, started, finished;
    bool closing;

    size_t thread_count;
    pthread_t threads[];
};

/* Runs tasks until none is left to start. The lock is held before and after. */
static void run_tasks(thread_pool *pool) {
    while (pool->started < pool->count) {
        const uint32_t index = pool->started++;
        pthread_mutex_unlock(&pool->lock);
        pool->task(pool->data, index);
        pthread_mutex_lock(&pool->lock);
        if (++pool->finished == pool->count) {
            pthread_cond_signal(&pool->has_finished);
        }
    }
}

static void *work(void *context) {
    thread_pool *pool = context;
    pthread_mutex_lock(&pool->lock);
    for (run_tasks(pool); !pool->closing; run_tasks(pool)) {
        pthread_cond_wait(&pool->has_work, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static void *enqueue(void *context, fogline_task *task, void *data, uint32_t count) {
    thread_pool *pool = context;
    pthread_mutex_lock(&pool->turn);
    pthread_mutex_lock(&pool->lock);
    pool->task = task;
    pool->data = data;
    pool->count = count;
    pool->started = pool->finished = 0;
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(&pool->has_work);
    return NULL;
}

static void wait_for_job(void *context, void *handle) {
    (void)handle;
    thread_pool *pool = context;
    pthread_mutex_lock(&pool->lock);
    run_tasks(pool);
    while (pool->finished < pool->count) {
        pthread_cond_wait(&pool->has_finished, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    pthread_mutex_unlock(&pool->turn);
}

thread_pool *thread_pool_create(size_t worker_count) {
    thread_pool *pool = calloc(1, sizeof *pool + worker_count * sizeof(pthread_t));
    if (!pool) {
        return NULL;
    }
    pthread_mutex_init(&pool->turn, NULL);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->has_work, NULL);
    pthread_cond_init(&pool->has_finished, NULL);
    for (; pool->thread_count + 1 < worker_count; pool->thread_count++) {
        if (pthread_create(&pool->threads[pool->thread_count], NULL, work, pool) != 0) {
            thread_pool_destroy(pool);
            return NULL;
        }
    }
    return pool;
}

void thread_pool_destroy(thread_pool *pool) {
    if (!pool) {
        return;
    }
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(&pool->has_work);
    for (size_t i = 0; i < pool->thread_count; i++) {
        pthread_join(pool->threads[i], NULL);
    }
    pthread_cond_destroy(&pool->has_finished);
    pthread_cond_destroy(&pool->has_work);
    pthread_mutex_destroy(&pool->lock);
    pthread_mutex_destroy(&pool->turn);
    free(pool);
}

fogline_tasks thread_pool_tasks(thread_pool *pool) {
    return (fogline_tasks){enqueue, wait_for_job, pool, pool->thread_count + 1};
}
