#include "index.h"

void index_init(TargetIndex *index) {
  forest_clear(&index->forest);
  for (int i = 0; i < TREES; i++) index->trees[i] = (Tree){NONE, 0};
  index->from = index->horizon = -INFINITY;
}

void index_remove(TargetIndex *index, Targets *targets, uint32_t slot) {
  Target *target = &targets->items[slot];
  if (target->tree != NO_TREE) tree_remove(&index->forest, &index->trees[target->tree], slot);
  target->tree = NO_TREE;
}

// Whatever is in a tree for gliding targets must be watched.
static uint8_t choose_tree(Targets *targets, uint32_t slot, double now) {
  const Target *target = &targets->items[slot];
  Mobility mobility = motion_is_still(&target->motion) ? STILL : MOVING;
  bool lingers = mobility == STILL && target_has(target, TARGET_SCRIPTED) &&
                 now < target->since + LINGER_SECONDS;
  if (target_has(target, TARGET_GLIDING) || lingers) {
    mobility = GLIDING;
    targets_enlist(targets, LIST_WATCHED, slot);
  }
  return (uint8_t)tree_number(target_has(target, TARGET_SOLID), mobility);
}

static Vec3 extents_of(const Target *target, double time) {
  const Shape *shape = &target->shape;
  if (shape_is_sphere(shape) || motion_turns(&target->motion))
    return vec3_all(shape->bounding_radius);
  return shape_extents(shape, motion_at(&target->motion, time, true).pose.rotation);
}

// Works out the target's box and its proxy.
static TreeItem measure(TargetIndex *index, const Targets *targets, uint32_t slot,
                        const IndexContext *context) {
  const Target *target = &targets->items[slot];
  bool moves = target_is_in(target, MOVING);
  double from = moves ? index->from : context->now,
         until = moves ? index->horizon : context->step_end;
  if (target_has(target, TARGET_GLIDING)) from = target->motion.start;
  until += 4 * tie_span(until);
  Chord chord = motion_chord(&target->motion, from, until);
  Box box =
      box_grown(box_between(chord.from, chord.to), vec3_add(chord.sag, extents_of(target, from)));
  if (target_has(target, TARGET_MOVED)) {
    const Pose *pose = &targets->glides[slot].destination;
    box = box_union(box, box_around(pose->position, shape_extents(&target->shape, pose->rotation)));
  }
  double scale = box_scale(box), size = target->shape.bounding_radius;
  double margin =
      SKINS_OF_HYSTERESIS *
      contact_skin(scale + (target->motion.path ? box_scale(target->motion.path->bounds) : 0));
  if (target_has(target, TARGET_SOLID))
    margin += 64 * lesser(float_noise(scale + size), WIDEST_SEAM * size);
  index->proxies[slot] =
      (Proxy){chord.from, vec3_mul(vec3_sub(chord.to, chord.from), 1 / (until - from)), from,
              size + chord.sag.x + chord.sag.y + chord.sag.z + margin};
  return (TreeItem){float_box(box_grown(box, vec3_all(margin))), slot};
}

static void build_all(TargetIndex *index, Targets *targets, const IndexContext *context) {
  forest_clear(&index->forest);
  uint32_t firsts[TREES + 1] = {0};
  for (uint32_t slot = 0; slot < targets->used; slot++) {
    Target *target = &targets->items[slot];
    if (target_has(target, TARGET_GONE)) continue;
    // A change of tree is a change that the bullets must hear of, so only a stale target may make
    // one.
    if (target->lists >> LIST_STALE & 1) target->tree = choose_tree(targets, slot, context->now);
    for (int tree = target->tree + 1; tree <= TREES; tree++) firsts[tree]++;
  }
  uint32_t counts[TREES] = {0};
  for (uint32_t slot = 0; slot < targets->used; slot++) {
    const Target *target = &targets->items[slot];
    if (!target_has(target, TARGET_GONE))
      index->scratch[firsts[target->tree] + counts[target->tree]++] =
          measure(index, targets, slot, context);
  }
  for (int tree = 0; tree < TREES; tree++) {
    index->trees[tree].root = NONE;
    tree_build(&index->forest, &index->trees[tree], index->scratch + firsts[tree], counts[tree]);
  }
}

static void refit_or_build(TargetIndex *index, uint32_t number) {
  Tree *tree = &index->trees[number];
  if (!tree_refit(&index->forest, tree))
    tree_build(&index->forest, tree, index->scratch,
               tree_list(&index->forest, tree, index->scratch));
}

// False if the trees must be built anew.
static bool update_one(TargetIndex *index, Targets *targets, uint32_t slot,
                       const IndexContext *context, bool refit) {
  Target *target = &targets->items[slot];
  uint8_t tree = choose_tree(targets, slot, context->now);
  if (tree == target->tree && target_is_in(target, GLIDING)) {
    tree_set_box(&index->forest, measure(index, targets, slot, context), refit);
    return true;
  }
  index_remove(index, targets, slot);
  target->tree = tree;
  return tree_insert(&index->forest, &index->trees[tree], context->node_capacity,
                     measure(index, targets, slot, context));
}

void index_update(TargetIndex *index, Targets *targets, const IndexContext *context) {
  const uint32_t *stale = targets->lists[LIST_STALE], count = targets->list_counts[LIST_STALE];
  uint32_t gliding = 0;
  for (uint32_t i = 0; i < count; i++) {
    const Target *target = &targets->items[stale[i]];
    bool moves =
        !target_has(target, TARGET_GONE | TARGET_GLIDING) && !motion_is_still(&target->motion);
    gliding += target_is_in(target, GLIDING);
    if (moves && index->horizon > context->now + MOVING_WINDOW) {
      index->from = context->now;
      index->horizon = context->now + MOVING_WINDOW;
    }
  }
  bool refit_after = gliding > FANOUT && gliding > targets->list_counts[LIST_WATCHED] / 8;
  bool is_done = count - gliding <= FANOUT + targets->used / 2;
  for (uint32_t i = 0; is_done && i < count; i++)
    if (!target_has(&targets->items[stale[i]], TARGET_GONE))
      is_done = update_one(index, targets, stale[i], context, !refit_after);
  if (!is_done) build_all(index, targets, context);
  for (int solid = 0; is_done && refit_after && solid <= 1; solid++)
    refit_or_build(index, tree_number(solid, GLIDING));
  for (uint32_t i = 0; i < count; i++) targets_delist(targets, LIST_STALE, stale[i]);
  targets->list_counts[LIST_STALE] = 0;
}

void index_set_window(TargetIndex *index, Targets *targets, const IndexContext *context,
                      double from, double horizon) {
  index->from = from;
  index->horizon = horizon;
  for (int solid = 0; solid <= 1; solid++) {
    uint32_t tree = tree_number(solid, MOVING),
             count = tree_list(&index->forest, &index->trees[tree], index->scratch);
    for (uint32_t i = 0; i < count; i++) {
      if (i + 4 < count) PREFETCH(&targets->items[index->scratch[i + 4].item].motion);
      tree_set_box(&index->forest, measure(index, targets, index->scratch[i].item, context), false);
    }
    refit_or_build(index, tree);
  }
}
