/* Who sees whom in the world as it is now: from the survey where that holds, or else afresh. */
#ifndef FOGLINE_AWARENESS_SAMPLE_H
#define FOGLINE_AWARENESS_SAMPLE_H

#include "awareness/state.h"

/* For a living slot, and its place in the crowd or NO_SLOT. */
subject fogline_describe_subject(const fogline_awareness *awareness, uint32_t slot, uint32_t place);

/* The same, with its place if the survey's samples of it still hold. */
subject fogline_subject_at(const fogline_awareness *awareness, uint32_t slot);

/* For an id from a caller, whose `awareness` may be NULL. The actor may be inactive. */
fogline_status fogline_find_subject(const fogline_awareness *awareness, fogline_actor_id id,
                                    subject *found);

/* The place where a figure was, which is in sight if the figure would be. */
subject fogline_spot_of(const fogline_awareness *awareness, const figure *figure);

/* Whether the viewer has a lose range, and saw the target at the last update. */
bool fogline_is_held(const fogline_awareness *awareness, uint64_t viewer, uint64_t target);

/* The rule itself: what stops the viewer from seeing the target, if anything. */
fogline_reason fogline_look(const fogline_awareness *awareness, const subject *viewer,
                            const subject *target);

/* The same answer, from the survey if it has it. */
bool fogline_sees(const fogline_awareness *awareness, const subject *viewer, const subject *target);

/* Those of `teams` whose masks show the point. */
uint32_t fogline_masks_showing(const fogline_awareness *awareness, uint32_t teams,
                               fogline_vec3 point);

/* For a foe of the team, or a spot. */
bool fogline_team_sees(const fogline_awareness *awareness, uint32_t team, const subject *target);

/* For a target that the team does not see: what stops the viewer that comes closest. */
fogline_reason fogline_why_hidden_from_team(const fogline_awareness *awareness, uint32_t team,
                                            const subject *target);

/* Why a team has lost sight of the actor of a trace. */
fogline_reason fogline_why_lost(const fogline_awareness *awareness, uint32_t team,
                                const glimpse *last);

/* Returns whether to go on. */
typedef bool subject_visitor(void *context, const subject *subject);

/* Each visits some actors of `teams`, in no order, and returns false if the visitor stopped it.
 * The first finds at least all that can be seen within `radius` of a point, and the second all that
 * have the target within their reach. */
bool fogline_visit_actors_near(const fogline_awareness *awareness, uint32_t teams,
                               fogline_vec3 centre, float radius, subject_visitor *visit,
                               void *context);
bool fogline_visit_viewers_of(const fogline_awareness *awareness, uint32_t teams,
                              const subject *target, subject_visitor *visit, void *context);

/* Keeps the least score that it is offered; of equal ones, that of the lowest slot. */
typedef struct best_actor {
    uint64_t id; /* 0 until the first offer */
    float score;
} best_actor;

static inline bool would_be_best(const best_actor *best, uint64_t id, float score) {
    return best->id == 0 || score < best->score ||
           (score == best->score && id_slot(id) < id_slot(best->id));
}

#endif
