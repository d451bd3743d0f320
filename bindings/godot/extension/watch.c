#include "watch.h"

#include "getters.h"

#include <stdlib.h>

/* One getter of one object. */
typedef struct probe {
    getter getter;             /* without a method while the slot is free */
    GDObjectInstanceID object; /* not a pointer, because a script may free it */
    int64_t key;               /* of a free slot: the next free one */
    getter_result last;
} probe;

typedef struct watch {
    probe *probes;
    int64_t *changed_keys; /* room for one of each probe */
    size_t count, capacity;
    size_t first_free; /* `count` if there is none */
} watch;

static const value_type integer_type = {.name = "int",
                                        .size = sizeof(int64_t),
                                        .single = VARIANT(INT),
                                        .many = VARIANT(PACKED_INT64_ARRAY)};
static const value_type text_type = {
    .name = "String", .size = sizeof(const char *), .single = VARIANT(STRING)};

static void destroy_watch(void *object) {
    watch *self = object;
    for (size_t i = 0; i < self->count; i++) {
        getter_free_result(self->probes[i].getter, &self->probes[i].last);
    }
    free(self->probes);
    free(self->changed_keys);
    free(self);
}

const script_class watch_class = {"FoglineWatch", destroy_watch};

static bool make_room(watch *self) {
    if (self->first_free < self->capacity) {
        return true;
    }
    const size_t capacity = 2 * self->capacity + 64;
    probe *probes = realloc(self->probes, capacity * sizeof *probes);
    self->probes = probes ? probes : self->probes;
    int64_t *keys = realloc(self->changed_keys, capacity * sizeof *keys);
    self->changed_keys = keys ? keys : self->changed_keys;
    self->capacity = probes && keys ? capacity : self->capacity;
    return probes && keys;
}

static size_t take_slot(watch *self) {
    const size_t slot = self->first_free;
    self->first_free = slot < self->count ? (size_t)self->probes[slot].key : ++self->count;
    return slot;
}

static void create_watch(script_call *call) {
    watch *self = calloc(1, sizeof *self);
    if (self) {
        call->result = write_object(call, &watch_class, self, (handle *const[MAX_KEPT]){0});
    } else {
        call_check(call, FOGLINE_ERROR_OUT_OF_MEMORY);
    }
}

/* add(object, getter, key): `poll` lists the key whenever the getter's result has changed. Gives
 * the slot to remove it by. */
static void add_probe(script_call *call) {
    watch *self = object_of(call->self);
    const variant *watched = call_argument(call, 0);
    const char *name = "";
    probe made = {0};
    read_value(call, call_argument(call, 1), "getter", &text_type, (void *)&name);
    read_value(call, call_argument(call, 2), "key", &integer_type, &made.key);
    if (engine.variant_get_type(watched) == VARIANT(OBJECT)) {
        made.object = engine.variant_get_object_instance_id(watched);
    }
    GDExtensionObjectPtr object = engine.object_get_instance_from_id(made.object);
    made.getter = object ? getter_find(watched, name) : made.getter;
    if (!made.getter.method) {
        call_fail(call, FOGLINE_ERROR_ARGUMENT, "'%s' of this object cannot be watched", name);
    }
    if (call_check(call, make_room(self) ? FOGLINE_OK : FOGLINE_ERROR_OUT_OF_MEMORY)) {
        getter_call(made.getter, object, &made.last);
        const int64_t slot = (int64_t)take_slot(self);
        self->probes[slot] = made;
        call->result = variant_from(VARIANT(INT), &slot);
    }
}

static void remove_probe(script_call *call) {
    watch *self = object_of(call->self);
    int64_t slot = -1;
    read_value(call, call_argument(call, 0), "slot", &integer_type, &slot);
    if (slot < 0 || (size_t)slot >= self->count || !self->probes[slot].getter.method) {
        call_fail(call, FOGLINE_ERROR_ARGUMENT, "the slot is not in use");
        return;
    }
    probe removed = self->probes[slot];
    self->probes[slot] = (probe){.key = (int64_t)self->first_free};
    self->first_free = (size_t)slot;
    getter_free_result(removed.getter, &removed.last);
}

/* Gives the keys of the probes that have changed since the last poll. One may be repeated. */
static void poll_probes(script_call *call) {
    const watch *self = object_of(call->self);
    size_t changed = 0;
    GDObjectInstanceID id = 0;
    GDExtensionObjectPtr object = NULL;
    for (size_t i = 0; i < self->count; i++) {
        probe *each = &self->probes[i];
        /* Neighbours mostly share their object. A free slot has none. */
        if (each->object != id) {
            id = each->object;
            object = engine.object_get_instance_from_id(id);
        }
        if (object && getter_call(each->getter, object, &each->last)) {
            self->changed_keys[changed++] = each->key;
        }
    }
    call->result = write_array(call, &integer_type, self->changed_keys, changed);
}

#define METHOD(text, function)                                                                     \
    .name = (text), .full_name = "FoglineWatch." text, .owner = &watch_class, .run = (function)

const method watch_methods[] = {
    {METHOD("create", create_watch), .is_static = true,
     .result = {"", VARIANT(OBJECT), "FoglineWatch"}},
    {METHOD("add", add_probe), .result = {"", VARIANT(INT), ""}, .parameter_count = 3,
     .parameters = {{"object", VARIANT(OBJECT), "Object"},
                    {"getter", VARIANT(STRING), ""},
                    {"key", VARIANT(INT), ""}}},
    {METHOD("remove", remove_probe), .result = {"", VARIANT(NIL), ""}, .parameter_count = 1,
     .parameters = {{"slot", VARIANT(INT), ""}}},
    {METHOD("poll", poll_probes), .result = {"", VARIANT(PACKED_INT64_ARRAY), ""}},
    {0}};
