// Trees of bounding boxes with eight children a node, which are tested at once. A tree only ever
// rules things out, so its shape cannot change a result.
#ifndef RICOCHET_TREE_H
#define RICOCHET_TREE_H

#include "../platform/lanes.h"
#include "box.h"

enum { FANOUT = 8, TALLEST_TREE = 10 };

// Rounded outwards.
typedef struct {
  float min[3], max[3];
} FloatBox;

typedef struct {
  float min[3][FANOUT], max[3][FANOUT];
  uint32_t children[FANOUT]; // items if the height is 0, or else nodes
  uint32_t parent;           // of a free node, the next free one
  uint16_t count, height;
} TreeNode;

// The memory that several trees share. An item is in at most one of them.
typedef struct {
  TreeNode *nodes;
  uint32_t *leaf_of; // by item
  uint32_t node_count, free_node, free_count;
} Forest;

typedef struct {
  uint32_t root;     // NONE if it is empty
  float built_sizes; // the sum of its leaves' sizes when it was last built
} Tree;

typedef struct {
  FloatBox box;
  uint32_t item;
} TreeItem;

// Enough for any trees that have just been built, and for a good many insertions.
INLINE uint32_t forest_nodes_for(uint32_t items) { return items / 3 + 2 * TALLEST_TREE; }

INTERNAL FloatBox float_box(Box box);

// Empties every tree. Their roots must be set to NONE too.
INTERNAL void forest_clear(Forest *forest);

// Replaces the tree. It reorders the items.
INTERNAL void tree_build(Forest *forest, Tree *tree, TreeItem *items, uint32_t count);

// False, with nothing done, if the trees must be built anew to make room.
INTERNAL bool tree_insert(Forest *forest, Tree *tree, uint32_t capacity, TreeItem item);
INTERNAL void tree_remove(Forest *forest, Tree *tree, uint32_t item);

// Changes one item's box. Unless `refit`, the tree is not valid until tree_refit.
INTERNAL void tree_set_box(Forest *forest, TreeItem item, bool refit);

// False if its items have drifted so far apart that it is worth building again.
INTERNAL bool tree_refit(Forest *forest, const Tree *tree);

// Lists the tree's items, with their boxes, and returns how many there are.
INTERNAL uint32_t tree_list(const Forest *forest, const Tree *tree, TreeItem *items);

#ifdef RICOCHET_ASSERTIONS
INTERNAL bool tree_is_valid(const Forest *forest, const Tree *tree);
#endif

#endif
