#include "tree.h"

enum { ITEM_BITS = 32 };

// Three coordinates in fixed point, then the leaf's number, which tells equal centres apart.
typedef struct {
  uint64_t words[4];
} TreeKey;

INLINE bool is_branch(uint32_t node) { return node & 1; }

static TreeKey tree_key(const Tree *tree, uint32_t leaf) {
  Box box = tree_node(tree, leaf)->box;
  TreeKey key = {{0, 0, 0, leaf}};
  for (int axis = 0; axis < 3; axis++) {
    double center = clamp(vec3_component(vec3_add(box.min, box.max), axis) / 2, -1e9, 1e9);
    key.words[axis] = (uint64_t)((int64_t)(center * 0x1p32) + ((int64_t)1 << 62));
  }
  return key;
}

INLINE uint32_t split_axis(uint32_t rank) { return (rank - ITEM_BITS) % 3; }

INLINE uint32_t key_bit(const TreeKey *key, uint32_t rank) {
  if (rank < ITEM_BITS) return key->words[3] >> rank & 1;
  return key->words[split_axis(rank)] >> (rank - ITEM_BITS) / 3 & 1;
}

static uint32_t highest_difference(const TreeKey *a, const TreeKey *b) {
  uint32_t highest = 0;
  for (uint32_t word = 0; word < 4; word++) {
    if (a->words[word] == b->words[word]) continue;
    uint32_t bit = 63 - (uint32_t)__builtin_clzll(a->words[word] ^ b->words[word]);
    uint32_t rank = word == 3 ? bit : ITEM_BITS + 3 * bit + word;
    if (rank > highest) highest = rank;
  }
  return highest;
}

static void replace_node(Tree *tree, uint32_t old, uint32_t successor) {
  uint32_t parent = tree_node(tree, successor)->parent = tree_node(tree, old)->parent;
  if (parent == NONE) {
    tree->root = successor;
    return;
  }
  uint32_t *children = tree_node(tree, parent)->children;
  children[children[1] == old] = successor;
}

static void link_leaf(Tree *tree, uint32_t leaf, uint32_t branch, Box box) {
  *tree_node(tree, leaf) = (Node){.box = box, .parent = NONE};
  if (tree->root == NONE) {
    tree->root = leaf;
    return;
  }
  TreeKey key = tree_key(tree, leaf);
  uint32_t sibling = tree->root;
  while (is_branch(sibling)) {
    const Node *node = tree_node(tree, sibling);
    sibling = node->children[key_bit(&key, node->split)];
  }
  TreeKey nearest = tree_key(tree, sibling);
  uint32_t split = highest_difference(&key, &nearest), above;
  while ((above = tree_node(tree, sibling)->parent) != NONE &&
         tree_node(tree, above)->split < split)
    sibling = above;

  Node *fork = tree_node(tree, branch);
  *fork = (Node){.box = box_union(box, tree_node(tree, sibling)->box), .split = split};
  replace_node(tree, sibling, branch);
  fork->children[key_bit(&key, split)] = leaf;
  fork->children[!key_bit(&key, split)] = sibling;
  tree_node(tree, leaf)->parent = tree_node(tree, sibling)->parent = branch;
  for (; above != NONE; above = tree_node(tree, above)->parent) {
    Box *bounds = &tree_node(tree, above)->box;
    if (box_contains(*bounds, box)) break;
    *bounds = box_union(*bounds, box);
  }
}

// Returns the branch that this frees, or NONE if the tree is now empty.
static uint32_t unlink_leaf(Tree *tree, uint32_t leaf) {
  uint32_t branch = tree_node(tree, leaf)->parent;
  if (branch == NONE) return tree->root = NONE;
  const Node *fork = tree_node(tree, branch);
  replace_node(tree, branch, fork->children[fork->children[0] == leaf]);
  for (uint32_t above = fork->parent; above != NONE; above = tree_node(tree, above)->parent) {
    Node *node = tree_node(tree, above);
    Box bounds =
        box_union(tree_node(tree, node->children[0])->box, tree_node(tree, node->children[1])->box);
    if (box_contains(bounds, node->box)) break;
    node->box = bounds;
  }
  return branch;
}

void tree_add(Tree *tree, uint32_t item, Box box) { link_leaf(tree, 2 * item, 2 * item + 1, box); }

void tree_move(Tree *tree, uint32_t item, Box box) {
  link_leaf(tree, 2 * item, unlink_leaf(tree, 2 * item), box);
}

void tree_remove(Tree *tree, uint32_t item) { unlink_leaf(tree, 2 * item); }

INLINE bool probe_touches(const Probe *probe, const Box *box) {
  Vec3 a = vec3_scale(vec3_sub(box->min, probe->front), probe->slowness);
  Vec3 b = vec3_scale(vec3_sub(box->max, probe->back), probe->slowness);
  return greater(vec3_greatest(vec3_min(a, b)), probe->since) <=
         lesser(vec3_least(vec3_max(a, b)), probe->until);
}

// Children are tested before they are stacked, without a branch that the processor could
// mispredict.
uint32_t probe_next(Probe *probe) {
  const bool backwards[] = {probe->slowness.x < 0, probe->slowness.y < 0, probe->slowness.z < 0};
  uint32_t depth = probe->depth, item = NONE;
  while (depth > 0 && item == NONE) {
    uint32_t index = probe->stack[--depth];
    const Node *node = tree_node(probe->tree, index);
    if (!is_branch(index)) {
      item = index / 2;
      continue;
    }
    bool flip = backwards[split_axis(node->split)];
    for (int side = 1; side >= 0; side--) {
      uint32_t child = probe->stack[depth] = node->children[side ^ flip];
      depth += probe_touches(probe, &tree_node(probe->tree, child)->box);
    }
  }
  probe->depth = depth;
  return item;
}
