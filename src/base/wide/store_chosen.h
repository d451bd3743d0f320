/* w_store_chosen for instruction sets without a cheap variable shuffle. */
#include <string.h>

static ALWAYS_INLINE void w_store_chosen(void *to, wide value, uint32_t lanes) {
    uint32_t words[LANES];
    w_store(words, value);
    char *next = to;
    for (int lane = 0; lane < LANES; lane++) {
        memcpy(next, &words[lane], sizeof *words);
        next += (lanes >> lane & 1) * sizeof *words;
    }
}
