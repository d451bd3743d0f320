#include "check/disc_tree.h"

#include <stdlib.h>

#define LEAF_DISCS 8
#define MOST_PENDING 64 /* a walk holds one node for each level of the tree */

typedef struct disc_box {
    spot low, high;
} disc_box;

/* Its discs are those from `first` up to `end`. */
typedef struct tree_node {
    size_t number, first, end;
} tree_node;

static size_t middle_of(tree_node node) {
    return node.first + (node.end - node.first) / 2;
}

static size_t push_children(tree_node *pending, size_t count, tree_node node) {
    pending[count] = (tree_node){2 * node.number + 2, middle_of(node), node.end};
    pending[count + 1] = (tree_node){2 * node.number + 1, node.first, middle_of(node)};
    return count + 2;
}

fogline_status fogline_disc_tree_reserve(disc_tree *tree, size_t count) {
    size_t nodes = 1;
    for (size_t size = count; size > LEAF_DISCS; size = (size + 1) / 2) {
        nodes = 2 * nodes + 1;
    }
    *tree = (disc_tree){calloc(count + 1, sizeof(disc)), count, calloc(nodes, sizeof(disc_box))};
    return tree->discs && tree->boxes ? FOGLINE_OK : FOGLINE_ERROR_OUT_OF_MEMORY;
}

void fogline_disc_tree_release(disc_tree *tree) {
    free(tree->discs);
    free(tree->boxes);
    *tree = (disc_tree){0};
}

static double key_of(const disc *disc, bool by_x) {
    return by_x ? disc->centre.x : disc->centre.z;
}

/* Quickselect: afterwards no disc before `middle` lies beyond one from `middle` on. */
static void split_at(disc *discs, ptrdiff_t low, ptrdiff_t high, ptrdiff_t middle, bool by_x) {
    uint64_t shuffle = 1;
    while (low < high) {
        shuffle = shuffle * 6364136223846793005U + 1442695040888963407U;
        const ptrdiff_t chosen = low + (ptrdiff_t)((shuffle >> 32) % (uint64_t)(high - low + 1));
        const double pivot = key_of(&discs[chosen], by_x);
        ptrdiff_t left = low;
        ptrdiff_t right = high;
        while (left <= right) {
            while (key_of(&discs[left], by_x) < pivot) {
                left++;
            }
            while (key_of(&discs[right], by_x) > pivot) {
                right--;
            }
            if (left <= right) {
                const disc held = discs[left];
                discs[left++] = discs[right];
                discs[right--] = held;
            }
        }
        low = right < middle ? left : low;
        high = left > middle ? right : high;
    }
}

static disc_box box_around(const disc *discs, size_t first, size_t end) {
    disc_box box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (size_t i = first; i < end; i++) {
        const spot low = spot_along(discs[i].centre, (spot){-1, -1}, discs[i].radius);
        const spot high = spot_along(discs[i].centre, (spot){1, 1}, discs[i].radius);
        box.low =
            (spot){low.x < box.low.x ? low.x : box.low.x, low.z < box.low.z ? low.z : box.low.z};
        box.high = (spot){high.x > box.high.x ? high.x : box.high.x,
                          high.z > box.high.z ? high.z : box.high.z};
    }
    return box;
}

void fogline_disc_tree_build(disc_tree *tree) {
    tree_node pending[MOST_PENDING] = {{0, 0, tree->count}};
    for (size_t count = 1; count > 0;) {
        const tree_node node = pending[--count];
        const disc_box box = box_around(tree->discs, node.first, node.end);
        tree->boxes[node.number] = box;
        if (node.end - node.first > LEAF_DISCS) {
            split_at(tree->discs, (ptrdiff_t)node.first, (ptrdiff_t)node.end - 1,
                     (ptrdiff_t)middle_of(node), box.high.x - box.low.x > box.high.z - box.low.z);
            count = push_children(pending, count, node);
        }
    }
}

/* Separating axes: X, Z and the edge's normal. */
static bool may_touch(disc_box box, spot from, spot to, double radius) {
    const spot half = {(box.high.x - box.low.x) / 2 + radius,
                       (box.high.z - box.low.z) / 2 + radius};
    const spot edge = {(to.x - from.x) / 2, (to.z - from.z) / 2};
    const spot apart = {from.x + edge.x - (box.low.x + box.high.x) / 2,
                        from.z + edge.z - (box.low.z + box.high.z) / 2};
    return fabs(apart.x) <= half.x + fabs(edge.x) && fabs(apart.z) <= half.z + fabs(edge.z) &&
           fabs(apart.x * edge.z - apart.z * edge.x) <=
               half.x * fabs(edge.z) + half.z * fabs(edge.x);
}

void fogline_disc_tree_visit(const disc_tree *tree, spot from, spot to, double radius,
                             disc_visitor *visit, void *context) {
    tree_node pending[MOST_PENDING];
    pending[0] = (tree_node){0, 0, tree->count};
    for (size_t count = tree->count > 0; count > 0;) {
        const tree_node node = pending[--count];
        if (!may_touch(tree->boxes[node.number], from, to, radius)) {
            continue;
        }
        if (node.end - node.first > LEAF_DISCS) {
            count = push_children(pending, count, node);
            continue;
        }
        for (size_t i = node.first; i < node.end; i++) {
            const disc *disc = &tree->discs[i];
            if (spot_distance(disc->centre, nearest_on_edge(disc->centre, from, to)) <=
                disc->radius + radius) {
                visit(context, disc->index);
            }
        }
    }
}
