/* A fixed set of discs that tells which of them an edge touches. Indexing the discs rather than
 * the edges keeps long and slanted walls cheap. */
#ifndef FOGLINE_CHECK_DISC_TREE_H
#define FOGLINE_CHECK_DISC_TREE_H

#include "check/geometry.h"

typedef struct disc {
    spot centre;
    double radius;
    size_t index; /* the caller's */
} disc;

/* Start with {0}. */
typedef struct disc_tree {
    disc *discs;
    size_t count;
    struct disc_box *boxes; /* node n has the children 2n + 1 and 2n + 2 */
} disc_tree;

/* Makes room for `count` discs, for the caller to fill in before building. */
fogline_status fogline_disc_tree_reserve(disc_tree *tree, size_t count);

/* Reorders the discs. */
void fogline_disc_tree_build(disc_tree *tree);

void fogline_disc_tree_release(disc_tree *tree);

typedef void disc_visitor(void *context, size_t index);

/* Visits each disc that comes within `radius` of the edge. */
void fogline_disc_tree_visit(const disc_tree *tree, spot from, spot to, double radius,
                             disc_visitor *visit, void *context);

#endif
