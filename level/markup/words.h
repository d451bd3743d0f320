/* What the words of a layer's, a class's or a value's name say about it. */
#ifndef FOGLINE_LEVEL_WORDS_H
#define FOGLINE_LEVEL_WORDS_H

enum {
    SAYS_COLLISION = 1,
    SAYS_WALL = 2,
    SAYS_SCENERY = 4,    /* a picture of a wall, such as its shadow */
    SAYS_SEE_THROUGH = 8 /* it stops feet at most, as water does */
};

/* Words end at punctuation, digits and changes to upper case, and only whole words count. */
unsigned fogline_meaning_of_name(const char *name);

#endif
