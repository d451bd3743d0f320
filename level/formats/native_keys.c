/* Tells Fogline's keys from those that a game keeps in the same file. */
#include "formats/native_keys.h"

#include "formats/native.h"

#include <string.h>

/* In a file of version 1, these are a game's own. */
static const char *const keys_of_version_2[] = {
    "targetHeight", "ground",        "reachUp",     "ambient", "depth",         "minLight",
    "darkRange",    "noticeSeconds", "calmSeconds", "mode",    "followsGround", "keepsToItself",
    "player",       "signature",     "foes",        "senses",  "lights",        NULL};

/* NULL if `key` resembles none of `keys`. */
static const char *find_key(const char *key, const char *const *keys) {
    while (*keys && !fogline_same_name(key, *keys)) {
        keys++;
    }
    return *keys;
}

size_t fogline_check_keys(const node *object, const char *what, const char *const *keys) {
    loader *loader = object->at.loader;
    size_t known = 0;
    for (void *at = json_object_iter(object->json); at;
         at = json_object_iter_next(object->json, at)) {
        const char *key = json_object_iter_key(at);
        const char *match = find_key(key, keys);
        const bool needs_version_2 = match && find_key(match, keys_of_version_2);
        loader->may_be_version_1 |= needs_version_2 && loader->native_version == 0;
        if (!match) {
            fogline_warn(loader, "%s has the unknown key \"%s\"", what, key);
        } else if (needs_version_2 && loader->native_version == 1) {
            fogline_warn(loader,
                         "%s has \"%s\", which was ignored: Fogline's \"%s\" needs version 2", what,
                         key, match);
            (void)json_object_iter_set_new(object->json, at, json_null());
        } else if (strcmp(key, match) != 0) {
            (void)fogline_malformed(&object->at, "\"%s\" must be spelt \"%s\"", key, match);
        } else {
            known++;
        }
    }
    return known;
}

uint64_t fogline_read_user(const node *object) {
    const node user = fogline_json_member(object, "user");
    if (!json_is_string(user.json)) {
        return (uint64_t)fogline_json_whole(user, 0, MAX_EXACT_USER, 0);
    }
    span digits = fogline_span_of(json_string_value(user.json));
    uint64_t value = 0;
    if (!fogline_span_take_whole(&digits, UINT64_MAX, &value) || digits.at < digits.end) {
        (void)fogline_malformed(&user.at, "must be a whole number of at most 64 bits");
    }
    return value;
}
