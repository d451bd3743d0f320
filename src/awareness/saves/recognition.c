#include "awareness/saves/recognition.h"

#include "base/memory.h"
#include "base/status.h"
#include "grid/order.h"

/* From the surest to the least sure. */
typedef enum clue {
    BY_PLACE_AND_USER,
    BY_PLACE,
    BY_USER,
    CLUE_COUNT
} clue;

typedef struct recognition {
    const fogline_awareness *awareness;
    const knowledge_store *saved;
    fogline_id_change *pairs; /* one for each saved actor */
    bool *is_taken;           /* by slot */
    keyed_slot *keys;         /* room for the saved and the present */
} recognition;

/* 0 if the clue tells nothing of it. */
static uint64_t key_by_clue(clue by, const actor_snapshot *of) {
    const uint64_t place = key_of_place(of->shape.team, on_ground(of->shape.eye));
    return by == BY_USER ? of->user : hash_word(place, by == BY_PLACE ? 0 : of->user);
}

static uint64_t key_of_present(const recognition *work, clue by, uint32_t slot) {
    const actor_snapshot now = snapshot_at(&work->awareness->known, slot);
    return key_by_clue(by, &now);
}

/* In a game that is being rolled back, one actor may have walked to where another stood. */
static bool has_walked_in_play(const recognition *work, uint32_t slot) {
    const actor *now = actor_at(work->awareness, slot);
    return !same_point(now->viewer.position, now->landing) &&
           find_previous(&work->awareness->known,
                         actor_id_at(&work->awareness->world->actors, slot).value);
}

static void pair_up(const recognition *work, size_t index, uint32_t slot) {
    work->pairs[index].current = actor_id_at(&work->awareness->world->actors, slot);
    work->is_taken[slot] = true;
}

/* Those that fit under their own ids go first. Equals are paired in the order of their slots. */
static void follow_clue(const recognition *work, clue by) {
    keyed_slot *wanted = work->keys;
    size_t wanted_count = 0;
    for (uint32_t i = 0; i < work->saved->previous_capacity; i++) {
        const uint64_t key = key_by_clue(by, &work->saved->previous[i].snapshot);
        const uint32_t own = living_slot_of(work->awareness, work->pairs[i].saved.value);
        if (work->pairs[i].current.value != 0 || key == 0) {
            continue;
        }
        if (own != NO_SLOT && !work->is_taken[own] && key_of_present(work, by, own) == key) {
            pair_up(work, i, own);
        } else {
            wanted[wanted_count++] = (keyed_slot){key, i, i};
        }
    }
    keyed_slot *present = wanted + wanted_count;
    size_t present_count = 0;
    for (uint32_t slot = 0; wanted_count > 0 && slot < work->awareness->world->actors.slot_count;
         slot++) {
        if (actor_at(work->awareness, slot)->alive && !work->is_taken[slot] &&
            (by == BY_USER || !has_walked_in_play(work, slot))) {
            present[present_count++] = (keyed_slot){key_of_present(work, by, slot), slot, slot};
        }
    }
    fogline_sort_slots(wanted, wanted_count);
    fogline_sort_slots(present, present_count);
    for (size_t i = 0, next = 0; i < wanted_count; i++) {
        while (next < present_count && present[next].key < wanted[i].key) {
            next++;
        }
        if (next < present_count && present[next].key == wanted[i].key) {
            pair_up(work, wanted[i].slot, present[next++].slot);
        }
    }
}

/* Whether more speaks for another order than for a chance meeting among actors that have moved. One
 * that has been removed from this very world tells nothing: another may have spawned in its place.
 */
static bool order_has_changed(const recognition *work) {
    size_t found_elsewhere = 0;
    size_t astray = 0;
    for (size_t i = 0; i < work->saved->previous_capacity; i++) {
        const uint64_t id = work->pairs[i].saved.value;
        const uint64_t current = work->pairs[i].current.value;
        const uint32_t own = living_slot_of(work->awareness, id);
        const bool was_removed =
            own == NO_SLOT && actor_id_was_issued(&work->awareness->world->actors, id);
        found_elsewhere += current != 0 && current != id && !was_removed;
        astray += current == 0 && own != NO_SLOT && !work->is_taken[own];
    }
    return found_elsewhere > 0 && found_elsewhere >= astray;
}

static size_t list_changes(const recognition *work) {
    const size_t saved_count = work->saved->previous_capacity;
    for (size_t i = 0; i < saved_count; i++) {
        work->pairs[i].saved.value = work->saved->previous[i].snapshot.id;
    }
    for (int by = 0; by < CLUE_COUNT; by++) {
        follow_clue(work, (clue)by);
    }
    size_t count = 0;
    for (size_t i = order_has_changed(work) ? 0 : saved_count; i < saved_count; i++) {
        work->pairs[count] = work->pairs[i];
        count += work->pairs[i].current.value != 0;
    }
    return count;
}

fogline_status fogline_recognise_actors(const fogline_awareness *awareness,
                                        const knowledge_store *saved, id_changes *changes) {
    const fogline_allocator *allocator = &awareness->world->allocator;
    const size_t slots = awareness->world->actors.slot_count;
    RESERVE(allocator, changes->items, changes->capacity, saved->previous_capacity);
    recognition work = {awareness, saved, changes->items, NULL, NULL};
    work.is_taken = fogline_allocate(allocator, slots, sizeof *work.is_taken);
    work.keys = fogline_allocate(allocator, slots + saved->previous_capacity, sizeof *work.keys);
    const bool has_memory = work.is_taken && work.keys;
    changes->count = has_memory ? list_changes(&work) : 0;
    RELEASE(allocator, work.is_taken, slots);
    RELEASE(allocator, work.keys, slots + saved->previous_capacity);
    return has_memory ? FOGLINE_OK : FOGLINE_ERROR_OUT_OF_MEMORY;
}
