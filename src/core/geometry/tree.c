#include "tree.h"

#include "../platform/assertions.h"

static const FloatBox NO_BOX = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};

INLINE float least_float(float a, float b) { return a < b ? a : b; }
INLINE float greatest_float(float a, float b) { return a > b ? a : b; }

FloatBox float_box(Box box) {
  FloatBox out;
  UNROLLED for (int i = 0; i < 3; i++) {
    double min = vec3_component(box.min, i), max = vec3_component(box.max, i);
    out.min[i] = (float)(min - fabs(min) * FLT_EPSILON - FLT_MIN);
    out.max[i] = (float)(max + fabs(max) * FLT_EPSILON + FLT_MIN);
  }
  return out;
}

INLINE FloatBox float_box_union(FloatBox a, FloatBox b) {
  UNROLLED for (int i = 0; i < 3; i++) {
    a.min[i] = least_float(a.min[i], b.min[i]);
    a.max[i] = greatest_float(a.max[i], b.max[i]);
  }
  return a;
}

// The sum of its edges. Unlike a volume, this means something for a flat box.
INLINE float float_box_size(FloatBox b) {
  return (b.max[0] - b.min[0]) + (b.max[1] - b.min[1]) + (b.max[2] - b.min[2]);
}

INLINE FloatBox child_box(const TreeNode *n, uint32_t i) {
  return (FloatBox){{n->min[0][i], n->min[1][i], n->min[2][i]},
                    {n->max[0][i], n->max[1][i], n->max[2][i]}};
}

INLINE void set_child_box(TreeNode *node, uint32_t child, FloatBox box) {
  UNROLLED for (int i = 0; i < 3; i++) {
    node->min[i][child] = box.min[i];
    node->max[i][child] = box.max[i];
  }
}

static FloatBox node_box(const TreeNode *node) {
  FloatBox box = NO_BOX;
  for (uint32_t i = 0; i < node->count; i++) box = float_box_union(box, child_box(node, i));
  return box;
}

INLINE uint32_t place_in(const TreeNode *node, uint32_t child) {
  uint32_t place = 0;
  while (node->children[place] != child) place++;
  ASSERT(place < node->count);
  return place;
}

void forest_clear(Forest *forest) {
  forest->node_count = forest->free_count = 0;
  forest->free_node = NONE;
}

static void empty_node(TreeNode *node) {
  node->count = 0;
  for (uint32_t i = 0; i < FANOUT; i++) set_child_box(node, i, NO_BOX);
}

static uint32_t new_node(Forest *forest, uint32_t height) {
  uint32_t index = forest->free_count ? forest->free_node : forest->node_count++;
  TreeNode *node = &forest->nodes[index];
  if (forest->free_count) {
    forest->free_node = node->parent;
    forest->free_count--;
  }
  node->parent = NONE;
  node->height = (uint16_t)height;
  empty_node(node);
  return index;
}

static void free_node(Forest *forest, uint32_t index) {
  forest->nodes[index].parent = forest->free_node;
  forest->free_node = index;
  forest->free_count++;
}

static void append_child(Forest *forest, uint32_t index, TreeItem child) {
  TreeNode *node = &forest->nodes[index];
  ASSERT(node->count < FANOUT);
  set_child_box(node, node->count, child.box);
  node->children[node->count++] = child.item;
  *(node->height ? &forest->nodes[child.item].parent : &forest->leaf_of[child.item]) = index;
}

// Brings the boxes above a node up to date.
static void refit_upwards(Forest *forest, uint32_t index) {
  for (uint32_t parent; (parent = forest->nodes[index].parent) != NONE; index = parent) {
    TreeNode *above = &forest->nodes[parent];
    FloatBox box = node_box(&forest->nodes[index]), old = child_box(above, place_in(above, index));
    if (memcmp(&box, &old, sizeof box) == 0) return; // NOLINT(*-memory-comparison,cert-*)
    set_child_box(above, place_in(above, index), box);
  }
}

INLINE float middle_of(const TreeItem *item, int axis) {
  return item->box.min[axis] + item->box.max[axis];
}

// Puts first the `first_count` items that lie lowest along the axis on which they are most spread.
static void partition(TreeItem *items, uint32_t count, uint32_t first_count) {
  FloatBox spread = NO_BOX;
  for (const TreeItem *item = items; item < items + count; item += 1 + count / 64) {
    float x = middle_of(item, 0), y = middle_of(item, 1), z = middle_of(item, 2);
    spread = float_box_union(spread, (FloatBox){{x, y, z}, {x, y, z}});
  }
  int axis = 0;
  for (int i = 1; i < 3; i++)
    if (spread.max[i] - spread.min[i] > spread.max[axis] - spread.min[axis]) axis = i;
  // Hoare's selection. Any order gives a valid tree, so it may give up on bad luck.
  for (int64_t low = 0, high = count - 1, rounds = 0; low < high && rounds < 64; rounds++) {
    float pivot = middle_of(&items[low + (high - low) * (5 + rounds * 7 % 6) / 16], axis);
    int64_t i = low, k = high;
    while (i <= k) {
      while (middle_of(&items[i], axis) < pivot) i++;
      while (middle_of(&items[k], axis) > pivot) k--;
      if (i > k) break;
      TreeItem swapped = items[i];
      items[i++] = items[k];
      items[k--] = swapped;
    }
    if (first_count <= k)
      high = k;
    else if (first_count >= i)
      low = i;
    else
      return;
  }
}

// Gives a node children that hold these items. All but the last of them are full.
// NOLINTNEXTLINE(misc-no-recursion)
static void fill_node(Forest *forest, uint32_t index, TreeItem *items, uint32_t count) {
  uint32_t height = forest->nodes[index].height, each = 1U << 3 * height;
  if (height == 0) {
    for (uint32_t i = 0; i < count; i++) append_child(forest, index, items[i]);
  } else if (count <= each) {
    uint32_t child = new_node(forest, height - 1);
    fill_node(forest, child, items, count);
    append_child(forest, index, (TreeItem){node_box(&forest->nodes[child]), child});
  } else {
    uint32_t first_count = (count + each - 1) / each / 2 * each;
    partition(items, count, first_count);
    fill_node(forest, index, items, first_count);
    fill_node(forest, index, items + first_count, count - first_count);
  }
}

// NOLINTNEXTLINE(misc-no-recursion)
static void free_subtree(Forest *forest, uint32_t index) {
  const TreeNode *node = &forest->nodes[index];
  for (uint32_t i = 0; node->height > 0 && i < node->count; i++)
    free_subtree(forest, node->children[i]);
  free_node(forest, index);
}

// Also adds up the sizes of the leaves.
// NOLINTNEXTLINE(misc-no-recursion)
static FloatBox refit_subtree(Forest *forest, uint32_t index, float *sizes) {
  TreeNode *node = &forest->nodes[index];
  for (uint32_t i = 0; node->height > 0 && i < node->count; i++)
    set_child_box(node, i, refit_subtree(forest, node->children[i], sizes));
  FloatBox box = node_box(node);
  if (node->height == 0) *sizes += float_box_size(box);
  return box;
}

void tree_build(Forest *forest, Tree *tree, TreeItem *items, uint32_t count) {
  if (tree->root != NONE) free_subtree(forest, tree->root);
  *tree = (Tree){NONE, 0};
  if (count == 0) return;
  uint32_t height = 0;
  while (count > (uint32_t)FANOUT << 3 * height) height++;
  tree->root = new_node(forest, height);
  fill_node(forest, tree->root, items, count);
  refit_subtree(forest, tree->root, &tree->built_sizes);
}

bool tree_refit(Forest *forest, const Tree *tree) {
  float sizes = 0;
  if (tree->root != NONE) refit_subtree(forest, tree->root, &sizes);
  return sizes <= 1.6F * tree->built_sizes || forest->nodes[tree->root].height == 0;
}

// The leaf that a box would make the least larger.
static uint32_t best_leaf(const Forest *forest, uint32_t index, FloatBox box) {
  for (const TreeNode *node; (node = &forest->nodes[index])->height > 0;) {
    float least = INFINITY;
    index = node->children[0];
    for (uint32_t i = 0; i < node->count; i++) {
      FloatBox child = child_box(node, i);
      float cost = float_box_size(float_box_union(child, box)) - 0.9F * float_box_size(child);
      index = cost < least ? node->children[i] : index;
      least = least_float(cost, least);
    }
  }
  return index;
}

bool tree_insert(Forest *forest, Tree *tree, uint32_t capacity, TreeItem item) {
  uint32_t height = tree->root == NONE ? 0 : forest->nodes[tree->root].height;
  if (height + 2 > capacity - forest->node_count + forest->free_count || height + 1 >= TALLEST_TREE)
    return false;
  if (tree->root == NONE) tree->root = new_node(forest, 0);
  uint32_t index = best_leaf(forest, tree->root, item.box);
  while (forest->nodes[index].count == FANOUT) { // split it, and insert the new half above
    TreeNode *full = &forest->nodes[index];
    TreeItem all[FANOUT + 1];
    for (uint32_t i = 0; i < FANOUT; i++)
      all[i] = (TreeItem){child_box(full, i), full->children[i]};
    all[FANOUT] = item;
    partition(all, FANOUT + 1, FANOUT / 2 + 1);
    uint32_t sibling = new_node(forest, full->height);
    empty_node(full);
    for (uint32_t i = 0; i <= FANOUT; i++)
      append_child(forest, i <= FANOUT / 2 ? index : sibling, all[i]);
    if (full->parent == NONE) {
      tree->root = new_node(forest, full->height + 1U);
      append_child(forest, tree->root, (TreeItem){NO_BOX, index});
    }
    TreeNode *above = &forest->nodes[full->parent];
    set_child_box(above, place_in(above, index), node_box(full));
    item = (TreeItem){node_box(&forest->nodes[sibling]), sibling};
    index = full->parent;
  }
  append_child(forest, index, item);
  refit_upwards(forest, index);
  return true;
}

void tree_remove(Forest *forest, Tree *tree, uint32_t item) {
  for (uint32_t index = forest->leaf_of[item]; index != NONE;) {
    TreeNode *node = &forest->nodes[index];
    uint32_t place = place_in(node, item), last = --node->count;
    node->children[place] = node->children[last];
    set_child_box(node, place, child_box(node, last));
    set_child_box(node, last, NO_BOX);
    if (last > 0) {
      refit_upwards(forest, index);
      return;
    }
    item = index;
    index = node->parent;
    free_node(forest, item);
  }
  tree->root = NONE;
}

void tree_set_box(Forest *forest, TreeItem item, bool refit) {
  TreeNode *leaf = &forest->nodes[forest->leaf_of[item.item]];
  set_child_box(leaf, place_in(leaf, item.item), item.box);
  if (refit) refit_upwards(forest, forest->leaf_of[item.item]);
}

// NOLINTNEXTLINE(misc-no-recursion)
static uint32_t list_subtree(const Forest *forest, uint32_t index, TreeItem *items) {
  const TreeNode *node = &forest->nodes[index];
  uint32_t count = 0;
  for (uint32_t i = 0; i < node->count; i++) {
    if (node->height > 0)
      count += list_subtree(forest, node->children[i], items + count);
    else
      items[count++] = (TreeItem){child_box(node, i), node->children[i]};
  }
  return count;
}

uint32_t tree_list(const Forest *forest, const Tree *tree, TreeItem *items) {
  return tree->root == NONE ? 0 : list_subtree(forest, tree->root, items);
}

#ifdef RICOCHET_ASSERTIONS
// NOLINTNEXTLINE(misc-no-recursion)
static bool subtree_is_valid(const Forest *forest, uint32_t index) {
  const TreeNode *node = &forest->nodes[index];
  bool valid = node->count >= 1 && node->count <= FANOUT;
  for (uint32_t i = 0; valid && i < node->count; i++) {
    uint32_t child = node->children[i];
    if (node->height == 0) {
      valid = forest->leaf_of[child] == index;
      continue;
    }
    const TreeNode *below = &forest->nodes[child];
    FloatBox box = child_box(node, i);
    valid = below->parent == index && below->height + 1 == node->height &&
            float_box_size(float_box_union(box, node_box(below))) == float_box_size(box) &&
            subtree_is_valid(forest, child);
  }
  return valid;
}

bool tree_is_valid(const Forest *forest, const Tree *tree) {
  return tree->root == NONE ||
         (forest->nodes[tree->root].parent == NONE && subtree_is_valid(forest, tree->root));
}
#endif
