// An index of boxes: a binary radix tree on their centres, with bounds at every branch. It needs no
// balancing, and copes with any spread of sizes and places.
#ifndef RICOCHET_TREE_H
#define RICOCHET_TREE_H

#include "box.h"

#define NONE UINT32_MAX

typedef struct {
  Box box;
  uint32_t parent, children[2];
  uint32_t split; // the rank of the key bit that tells the children apart
} Node;

// Node 2i is item i's leaf. Node 2i + 1 is the branch it brings, which may serve other items.
typedef struct {
  Node (*items)[2];
  uint32_t root;
} Tree;

// An item must not have been in the tree since `root` was last set to NONE.
INTERNAL void tree_add(Tree *tree, uint32_t item, Box box);
INTERNAL void tree_move(Tree *tree, uint32_t item, Box box);
INTERNAL void tree_remove(Tree *tree, uint32_t item);

INLINE Node *tree_node(const Tree *tree, uint32_t node) { return (Node *)tree->items + node; }
INLINE Box tree_box(const Tree *tree, uint32_t item) { return tree->items[item][0].box; }

INLINE Box tree_bounds(const Tree *tree) { return tree_node(tree, tree->root)->box; }

// A key has 63 bits of each coordinate, interleaved, then 32 of the item's number.
enum { TREE_DEPTH = 3 * 63 + 32 };

// A search for the boxes that a moving box touches between two times. Near ones tend to come first,
// and `until` may be lowered on the way.
typedef struct {
  const Tree *tree;
  Vec3 front, back, slowness;
  double since, until;
  uint32_t depth, stack[TREE_DEPTH + 1];
} Probe;

// The box reaches `reach` from its centre, which is at `from` at time 0.
INLINE void probe_begin(Probe *probe, const Tree *tree, Vec3 from, Vec3 velocity, Vec3 reach,
                        double until) {
  reach = vec3_add_scaled(reach, vec3_add(reach, vec3_all(vec3_extent(from) + TINY)), 1e-11);
  probe->tree = tree;
  probe->front = vec3_add(from, reach);
  probe->back = vec3_sub(from, reach);
  // The tiny speed keeps a still axis from multiplying infinity by zero.
  probe->slowness =
      vec3_unscale(vec3_all(1), vec3_add(velocity, (Vec3){copysign(1e-200, velocity.x),
                                                          copysign(1e-200, velocity.y),
                                                          copysign(1e-200, velocity.z)}));
  probe->since = 0;
  probe->until = until;
  probe->stack[0] = tree->root;
  probe->depth = tree->root != NONE;
}

// The next item, or NONE.
INTERNAL uint32_t probe_next(Probe *probe);

#endif
