#include "awareness/targeting.h"

static const fogline_target_filter default_target_filter = {
    .size = sizeof(fogline_target_filter),
    .teams = UINT32_MAX,
    .range = INFINITY,
};

void fogline_target_filter_init(fogline_target_filter *filter, size_t size) {
    init_sized(filter, size, &default_target_filter, sizeof default_target_filter);
}

fogline_status fogline_read_chooser(const fogline_awareness *awareness, fogline_actor_id actor,
                                    const fogline_target_filter *filter, chooser *read) {
    read->awareness = awareness;
    read->filter = default_target_filter;
    TRY(fogline_find_subject(awareness, actor, &read->actor));
    TRY(read_sized(&read->filter, sizeof read->filter, filter));
    if (isnan(read->filter.range)) {
        return FOGLINE_ERROR_NOT_FINITE;
    }
    read->filter.range = max_float(read->filter.range, 0);
    return FOGLINE_OK;
}

static uint32_t teams_to_choose_from(const chooser *chooser) {
    return chooser->filter.teams & foes_of(chooser->awareness, chooser->actor.figure.team);
}

/* For a target of one of those teams. */
static bool is_valid_target(const chooser *chooser, const subject *target) {
    if (distance_between(&chooser->actor, target) > chooser->filter.range) {
        return false;
    }
    return chooser->filter.shared
               ? fogline_team_sees(chooser->awareness, chooser->actor.figure.team, target)
               : fogline_sees(chooser->awareness, &chooser->actor, target);
}

fogline_reason fogline_why_invalid(const chooser *chooser, uint64_t target) {
    const fogline_awareness *awareness = chooser->awareness;
    const uint32_t slot = slot_of(awareness, target);
    if (slot == NO_SLOT) {
        return FOGLINE_REASON_REMOVED;
    }
    if (!chooser->actor.in_play) {
        return FOGLINE_REASON_UNWATCHED;
    }
    const subject other = fogline_subject_at(awareness, slot);
    if ((teams_to_choose_from(chooser) & team_bit(other.figure.team)) == 0) {
        return FOGLINE_REASON_NOT_FOE;
    }
    if (is_valid_target(chooser, &other)) {
        return FOGLINE_REASON_NONE;
    }
    if (distance_between(&chooser->actor, &other) > chooser->filter.range) {
        return FOGLINE_REASON_RANGE;
    }
    return chooser->filter.shared
               ? fogline_why_hidden_from_team(awareness, chooser->actor.figure.team, &other)
               : fogline_look(awareness, &chooser->actor, &other);
}

fogline_status fogline_awareness_check_target(const fogline_awareness *awareness,
                                              fogline_actor_id actor, fogline_actor_id target,
                                              const fogline_target_filter *filter,
                                              fogline_reason *reason) {
    chooser chooser;
    TRY(check_result(reason, sizeof(uint32_t)));
    TRY(fogline_read_chooser(awareness, actor, filter, &chooser));
    *reason = fogline_why_invalid(&chooser, target.value);
    return FOGLINE_OK;
}

static void visit_candidates(const chooser *chooser, subject_visitor *visit, void *context) {
    if (!chooser->actor.in_play) {
        return;
    }
    const float sight = chooser->filter.shared ? INFINITY : chooser->actor.reach;
    fogline_visit_actors_near(chooser->awareness, teams_to_choose_from(chooser),
                              chooser->actor.figure.eye, min_float(sight, chooser->filter.range),
                              visit, context);
}

/* ---- Lists --------------------------------------------------------------------------------- */

typedef struct actor_list {
    chooser chooser;
    fogline_actor_id *ids;
    size_t capacity, count;
} actor_list;

/* The list ends up in the order of the slots, so that it does not depend on how they were found.
 * Until then it is a heap, with the highest on top. */
static void sift_down(fogline_actor_id *ids, size_t count, uint64_t id) {
    size_t at = 0;
    for (size_t child = 1; child < count; child = 2 * at + 1) {
        child += child + 1 < count && id_slot(ids[child + 1].value) > id_slot(ids[child].value);
        if (id_slot(ids[child].value) < id_slot(id)) {
            break;
        }
        ids[at] = ids[child];
        at = child;
    }
    ids[at].value = id;
}

static void add_to_list(actor_list *list, uint64_t id) {
    size_t at = list->count++;
    if (at < list->capacity) {
        for (; at > 0 && id_slot(list->ids[(at - 1) / 2].value) < id_slot(id); at = (at - 1) / 2) {
            list->ids[at] = list->ids[(at - 1) / 2];
        }
        list->ids[at].value = id;
    }
}

static fogline_status finish_list(actor_list *list, size_t *count) {
    for (size_t left = list->count <= list->capacity ? list->count : 0; left > 1; left--) {
        const uint64_t last = list->ids[left - 1].value;
        list->ids[left - 1] = list->ids[0];
        sift_down(list->ids, left - 1, last);
    }
    *count = list->count;
    return list_status(list->ids, list->capacity, list->count);
}

static bool list_if_valid(void *context, const subject *target) {
    actor_list *list = context;
    if (is_valid_target(&list->chooser, target)) {
        add_to_list(list, target->id);
    }
    return true;
}

fogline_status fogline_awareness_list_targets(const fogline_awareness *awareness,
                                              fogline_actor_id actor,
                                              const fogline_target_filter *filter,
                                              fogline_actor_id *targets, size_t capacity,
                                              size_t *count) {
    if (!count) {
        return FOGLINE_ERROR_NULL;
    }
    actor_list list = {.ids = targets, .capacity = targets ? capacity : 0};
    TRY(fogline_read_chooser(awareness, actor, filter, &list.chooser));
    visit_candidates(&list.chooser, list_if_valid, &list);
    return finish_list(&list, count);
}

static bool list_if_watching(void *context, const subject *viewer) {
    actor_list *list = context;
    const fogline_awareness *awareness = list->chooser.awareness;
    const subject *target = &list->chooser.actor;
    if ((foes_of(awareness, viewer->figure.team) & team_bit(target->figure.team)) != 0 &&
        fogline_sees(awareness, viewer, target)) {
        add_to_list(list, viewer->id);
    }
    return true;
}

fogline_status fogline_awareness_list_watchers(const fogline_awareness *awareness,
                                               fogline_actor_id actor, fogline_actor_id *watchers,
                                               size_t capacity, size_t *count) {
    if (!count) {
        return FOGLINE_ERROR_NULL;
    }
    actor_list list = {.ids = watchers, .capacity = watchers ? capacity : 0};
    TRY(fogline_read_chooser(awareness, actor, NULL, &list.chooser));
    const subject *target = &list.chooser.actor;
    fogline_visit_viewers_of(awareness, target->in_play ? ~team_bit(target->figure.team) : 0,
                             target, list_if_watching, &list);
    return finish_list(&list, count);
}

/* ---- The nearest, and the pick ------------------------------------------------------------- */

typedef struct target_choice {
    chooser chooser;
    best_actor best;
    double origin[3], direction[3]; /* of a pick; the direction has unit length */
    float margin;
} target_choice;

static void offer_target(target_choice *choice, const subject *target, float score) {
    if (would_be_best(&choice->best, target->id, score) &&
        is_valid_target(&choice->chooser, target)) {
        choice->best = (best_actor){target->id, score};
    }
}

static bool offer_by_distance(void *context, const subject *target) {
    target_choice *choice = context;
    offer_target(choice, target, distance_between(&choice->chooser.actor, target));
    return true;
}

fogline_status fogline_awareness_nearest_target(const fogline_awareness *awareness,
                                                fogline_actor_id actor,
                                                const fogline_target_filter *filter,
                                                fogline_actor_id *target) {
    target_choice choice = {.best = {0, 0}};
    TRY(check_result(target, sizeof *target));
    TRY(fogline_read_chooser(awareness, actor, filter, &choice.chooser));
    visit_candidates(&choice.chooser, offer_by_distance, &choice);
    target->value = choice.best.id;
    return FOGLINE_OK;
}

/* The part of a ray that is inside a body, narrowed by one bound after another. */
typedef struct ray_stretch {
    double enter, leave;
} ray_stretch;

/* Keeps what is within `half` of `middle` along the ray. */
static void narrow_stretch(ray_stretch *stretch, double middle, double half) {
    stretch->enter = max_double(stretch->enter, middle - half);
    stretch->leave = min_double(stretch->leave, middle + half);
}

static bool pointer_meets(const target_choice *choice, const figure *body, float *distance) {
    const double *direction = choice->direction;
    const double radius = (double)body->radius + choice->margin;
    const double half_height = body->height / 2.0 + choice->margin;
    const double x = body->eye.x - choice->origin[0];
    const double y = body->foot_y + body->height / 2.0 - choice->origin[1];
    const double z = body->eye.z - choice->origin[2];
    const double level = direction[0] * direction[0] + direction[2] * direction[2];
    const double cross = x * direction[2] - z * direction[0];
    const double spare = radius * radius - (level > 0 ? cross * cross / level : x * x + z * z);
    if (spare < 0 || (direction[1] == 0 && fabs(y) > half_height)) {
        return false;
    }
    ray_stretch stretch = {0, INFINITY};
    if (level > 0) {
        narrow_stretch(&stretch, (x * direction[0] + z * direction[2]) / level,
                       sqrt(spare / level));
    }
    if (direction[1] != 0) {
        narrow_stretch(&stretch, y / direction[1], half_height / fabs(direction[1]));
    }
    *distance = (float)min_double(stretch.enter, 8.0 * FOGLINE_MAX_COORDINATE);
    return stretch.enter <= stretch.leave;
}

static bool offer_by_pointer(void *context, const subject *target) {
    float distance = 0;
    if (pointer_meets(context, &target->figure, &distance)) {
        offer_target(context, target, distance);
    }
    return true;
}

fogline_status fogline_awareness_pick_target(const fogline_awareness *awareness,
                                             fogline_actor_id actor,
                                             const fogline_target_filter *filter,
                                             fogline_vec3 origin, fogline_vec3 direction,
                                             float margin, fogline_actor_id *target) {
    TRY(check_result(target, sizeof *target));
    TRY(check_vec3(origin));
    TRY(check_coordinate(margin));
    const double x = direction.x;
    const double y = direction.y;
    const double z = direction.z;
    const double length = sqrt(x * x + y * y + z * z);
    if (!isfinite(length)) {
        return FOGLINE_ERROR_NOT_FINITE;
    }
    if (length == 0) {
        return FOGLINE_ERROR_ARGUMENT;
    }
    target_choice choice = {.origin = {origin.x, origin.y, origin.z},
                            .direction = {x / length, y / length, z / length},
                            .margin = max_float(margin, 0)};
    TRY(fogline_read_chooser(awareness, actor, filter, &choice.chooser));
    visit_candidates(&choice.chooser, offer_by_pointer, &choice);
    target->value = choice.best.id;
    return FOGLINE_OK;
}
