/* Notices that a game has added its actors again in another order, and has not said so. Their saved
 * ids then name other actors, which a team would be shown in place of those that it saw. */
#ifndef FOGLINE_AWARENESS_SAVES_RECOGNITION_H
#define FOGLINE_AWARENESS_SAVES_RECOGNITION_H

#include "awareness/state.h"

/* Start with {0}. */
typedef struct id_changes {
    fogline_id_change *items;
    size_t count, capacity;
} id_changes;

/* Lists the saved actors that it knows again, by team and place or else by `user`. The list is
 * empty if the ids are as they were. `saved` is as fogline_read_knowledge leaves it. */
fogline_status fogline_recognise_actors(const fogline_awareness *awareness,
                                        const knowledge_store *saved, id_changes *changes);

#endif
