/* Generational ids: a slot's index under a count of the slot's lives, in 53 bits. */
#ifndef FOGLINE_BASE_IDS_H
#define FOGLINE_BASE_IDS_H

#include <stdint.h>

#define ID_SLOT_BITS 24
#define NO_SLOT UINT32_MAX

/* Generations start at 1. A slot that has lived this one is never used again. */
#define LAST_GENERATION ((1U << 29) - 1)

static inline uint64_t make_id(uint32_t slot, uint32_t generation) {
    return (uint64_t)generation << ID_SLOT_BITS | slot;
}

static inline uint32_t id_slot(uint64_t id) {
    return (uint32_t)id & ((1U << ID_SLOT_BITS) - 1);
}

#endif
