#include "markup/choice.h"

#include "markup/words.h"

#include <string.h>

static void add_phrase(phrases *list, const char *phrase) {
    if (phrase == list->last) {
        return;
    }
    list->last = phrase;
    if (!strstr(list->text, phrase)) {
        fogline_text_append(list->text, sizeof list->text, "%s%s", *list->text ? ", " : "", phrase);
    }
}

bool fogline_begin_choice(const place *file, wall_choice *choice) {
    *choice = (wall_choice){.loader = file->loader, .rule = RULE_NONE};
    file->loader->used_options |= USED_WALLS;
    return file->loader->options.wall_count <= FOGLINE_MAX_WALL_NAMES ||
           fogline_refuse(file, FOGLINE_ERROR_LIMIT, "at most %d walls can be named",
                          FOGLINE_MAX_WALL_NAMES);
}

/* ---- Marks --------------------------------------------------------------------------------- */

/* The list after the last colon, or NULL. A layer's own name may hold colons too. */
static const char *list_of(const char *wanted) {
    const char *colon = strrchr(wanted, ':');
    return colon ? colon + 1 : NULL;
}

static void match_name(wall_choice *choice, marks *marks, const char *kind, const char *name) {
    const fogline_level_options *options = &choice->loader->options;
    pool *scratch = &choice->loader->scratch;
    for (size_t i = 0; i < options->wall_count; i++) {
        span rest = fogline_span_of(options->walls[i]);
        if (!fogline_span_take(&rest, name)) {
            continue;
        }
        const uint64_t bit = UINT64_C(1) << i;
        if (rest.at == rest.end) {
            marks->reasons[RULE_CHOSEN] = fogline_text_format(scratch, "%s \"%s\"", kind, name);
            choice->named |= bit;
            choice->selecting |= bit;
            add_phrase(&choice->reasons[RULE_CHOSEN], marks->reasons[RULE_CHOSEN]);
        } else if (rest.at + 1 == list_of(options->walls[i])) {
            marks->narrowed |= bit;
            choice->named |= bit;
            add_phrase(
                &choice->reasons[RULE_CHOSEN],
                fogline_text_format(scratch, "%s \"%s\" (only %s)", kind, name, rest.at + 1));
        }
    }
}

static marks marks_by_name(pool *scratch, const char *kind, const char *name) {
    marks marks = {.properties = fogline_no_properties(), .meaning = fogline_meaning_of_name(name)};
    if (marks.meaning & (SAYS_COLLISION | SAYS_WALL)) {
        const char *reason = fogline_text_format(scratch, "%s \"%s\" (by its name)", kind, name);
        marks.reasons[RULE_COLLISION] = marks.meaning & SAYS_COLLISION ? reason : NULL;
        marks.reasons[RULE_WALL_NAME] = marks.meaning & SAYS_WALL ? reason : NULL;
    }
    return marks;
}

marks fogline_marks_of_value(wall_choice *choice, const char *layer_name, const char *name) {
    pool *scratch = &choice->loader->scratch;
    const char *kind = *name ? fogline_text_format(scratch, "layer \"%s\" value", layer_name) : "";
    return marks_by_name(scratch, kind, name);
}

static const char *property_reason(pool *scratch, const char *kind, const char *name,
                                   property which) {
    if (!*name) {
        return fogline_text_format(scratch, "%ss with %s set", kind, fogline_property_name(which));
    }
    return fogline_text_format(scratch, "%s \"%s\" (%s is set)", kind, name,
                               fogline_property_name(which));
}

marks fogline_marks_of(wall_choice *choice, const char *kind, const char *name,
                       const properties *set) {
    pool *scratch = &choice->loader->scratch;
    marks marks = marks_by_name(scratch, kind, name);
    marks.properties = *set;
    marks.vetoed = is_off(set, PROPERTY_BLOCKS_SIGHT);
    if (is_on(set, PROPERTY_BLOCKS_SIGHT)) {
        marks.reasons[RULE_PROPERTY] = property_reason(scratch, kind, name, PROPERTY_BLOCKS_SIGHT);
    }
    if (is_on(set, PROPERTY_SOLID) || is_on(set, PROPERTY_COLLIDES)) {
        const property which = is_on(set, PROPERTY_SOLID) ? PROPERTY_SOLID : PROPERTY_COLLIDES;
        marks.reasons[RULE_COLLISION] = property_reason(scratch, kind, name, which);
    }
    if (*name) {
        char quoted[300] = "";
        fogline_text_append(quoted, sizeof quoted, "%s \"%s\"", kind, name);
        add_phrase(&choice->names, quoted);
        choice->names.last = NULL;
        match_name(choice, &marks, kind, name);
    }
    return marks;
}

marks fogline_marks_within(const marks *outer, const marks *inner) {
    marks both = *inner;
    fogline_inherit_properties(&both.properties, &outer->properties);
    for (wall_rule rule = 0; rule < RULE_NONE; rule++) {
        both.reasons[rule] = outer->reasons[rule] ? outer->reasons[rule] : inner->reasons[rule];
    }
    both.meaning |= outer->meaning;
    both.vetoed = both.vetoed || outer->vetoed;
    both.narrowed |= outer->narrowed;
    return both;
}

/* An item is a number, a range such as 4-7, or a name. */
static bool item_matches(span item, uint32_t value, const char *name) {
    skip_spaces(&item);
    if (*name && fogline_span_is(item, name)) {
        return true;
    }
    uint64_t low = 0;
    if (!fogline_span_take_whole(&item, UINT32_MAX, &low)) {
        return false;
    }
    uint64_t high = low;
    if (fogline_span_take(&item, "-") && !fogline_span_take_whole(&item, UINT32_MAX, &high)) {
        return false;
    }
    skip_spaces(&item);
    return item.at == item.end && value >= low && value <= high;
}

void fogline_mark_value(wall_choice *choice, marks *marks, uint32_t value, const char *name) {
    const fogline_level_options *options = &choice->loader->options;
    for (size_t i = 0; marks->narrowed && i < options->wall_count; i++) {
        if (!(marks->narrowed >> i & 1U)) {
            continue;
        }
        for (span items = fogline_span_of(list_of(options->walls[i])); items.at < items.end;) {
            if (item_matches(fogline_span_take_until(&items, ','), value, name)) {
                marks->reasons[RULE_CHOSEN] = options->walls[i];
                choice->selecting |= UINT64_C(1) << i;
            }
        }
    }
}

/* ---- The choice ---------------------------------------------------------------------------- */

static wall_rule best_guess(const marks *marks) {
    const properties *set = &marks->properties;
    if (marks->vetoed) {
        return RULE_NONE;
    }
    if (marks->reasons[RULE_PROPERTY]) {
        return RULE_PROPERTY;
    }
    const bool solid = is_on(set, PROPERTY_SOLID) || is_on(set, PROPERTY_COLLIDES);
    const bool hollow = is_off(set, PROPERTY_SOLID) || is_off(set, PROPERTY_COLLIDES);
    if ((marks->meaning & SAYS_SEE_THROUGH) || (hollow && !solid)) {
        return RULE_NONE;
    }
    if (marks->reasons[RULE_COLLISION]) {
        return RULE_COLLISION;
    }
    if (marks->reasons[RULE_WALL_NAME] && !(marks->meaning & SAYS_SCENERY)) {
        return RULE_WALL_NAME;
    }
    return marks->reasons[RULE_SHAPES] ? RULE_SHAPES : RULE_NONE;
}

bool fogline_is_wall(wall_choice *choice, const marks *marks) {
    if (marks->reasons[RULE_CHOSEN]) {
        return choice->settled;
    }
    /* A door blocks whichever rule wins, and has no say in that. */
    if (is_on(&marks->properties, PROPERTY_DOOR)) {
        return choice->settled && !marks->vetoed;
    }
    const wall_rule rule = best_guess(marks);
    if (rule == RULE_NONE) {
        return false;
    }
    if (!choice->settled) {
        add_phrase(&choice->reasons[rule], marks->reasons[rule]);
        choice->rule = rule < choice->rule ? rule : choice->rule;
    }
    return choice->settled && rule == choice->rule;
}

static bool check_wanted(const place *file, const wall_choice *choice) {
    const fogline_level_options *options = &choice->loader->options;
    for (size_t i = 0; i < options->wall_count; i++) {
        if (!(choice->named >> i & 1U)) {
            return fogline_refuse(file, FOGLINE_ERROR_ARGUMENT,
                                  "the walls \"%s\" are not in the map, which has %s",
                                  options->walls[i],
                                  *choice->names.text ? choice->names.text : "nothing with a name");
        }
        if (!(choice->selecting >> i & 1U)) {
            return fogline_refuse(
                file, FOGLINE_ERROR_ARGUMENT,
                "the walls \"%s\" match no cell: list tile ids or values that the "
                "layer holds, such as \"Walls:1,4-7\"",
                options->walls[i]);
        }
    }
    return true;
}

static const char *describe(const wall_choice *choice) {
    static const char *const openings[RULE_NONE] = {"chosen", "marked", "guessed", "guessed",
                                                    "guessed"};
    char text[4 * sizeof choice->names.text] = "";
    fogline_text_append(text, sizeof text, "%s: %s", openings[choice->rule],
                        choice->reasons[choice->rule].text);
    for (wall_rule rule = choice->rule + 1; choice->rule != RULE_CHOSEN && rule < RULE_NONE;
         rule++) {
        if (*choice->reasons[rule].text) {
            fogline_text_append(text, sizeof text, "; passed over: %s", choice->reasons[rule].text);
        }
    }
    return fogline_text_copy(&choice->loader->level->memory, text);
}

bool fogline_settle_choice(const place *file, wall_choice *choice) {
    fogline_level *level = choice->loader->level;
    choice->settled = true;
    if (choice->loader->options.wall_count > 0) {
        choice->rule = RULE_CHOSEN;
    }
    if (choice->rule != RULE_NONE) {
        level->walls_from = describe(choice);
    } else {
        level->walls_from = "none: nothing is marked or named as a wall";
        fogline_warn(choice->loader, "no layer looks like walls. Choose them by name from: %s",
                     *choice->names.text ? choice->names.text : "(the map has no names)");
    }
    return check_wanted(file, choice) && all_well(choice->loader);
}
