#include "index.h"

// A longer window is renewed less often, but has looser bounds. A list's window is chosen so that
// the bends of the paths add a share to a target's size. The share is smaller among more targets:
// it is the first number over the root of their count, and at most the second.
#define AIMED_SLACK 1.2
#define MOST_SLACK 0.3
#define TREE_WINDOW 0.5
#define SHORTEST_WINDOW 0.25
#define LONGEST_WINDOW 2

void index_init(TargetIndex *index) {
  forest_clear(&index->forest);
  for (int i = 0; i < GROUPS; i++) index->trees[i] = (Tree){NONE, 0};
  index->from = index->horizon = -INFINITY;
  index->window = TREE_WINDOW;
  index->listed = MOVING_GROUPS | GLIDING_GROUPS;
  axes_across(1, index->list.axes);
}

static void join_group(TargetIndex *index, Target *target, uint8_t group) {
  target->group = group;
  index->counts[group]++;
  index->present |= 1U << group;
}

void index_remove(TargetIndex *index, Targets *targets, uint32_t slot) {
  Target *target = &targets->items[slot];
  if (target->group == NO_GROUP) return;
  if (target_is_in(target, index->listed))
    proxy_list_remove(&index->list, index->forest.leaf_of[slot]);
  else
    tree_remove(&index->forest, &index->trees[target->group], slot);
  if (--index->counts[target->group] == 0) index->present &= ~target_group(target);
  target->group = NO_GROUP;
}

// Whatever is in a group of gliding targets must be watched.
static uint8_t choose_group(Targets *targets, uint32_t slot, double now) {
  const Target *target = &targets->items[slot];
  Mobility mobility = motion_is_still(&target->motion) ? STILL : MOVING;
  bool lingers = mobility == STILL && target_has(target, TARGET_SCRIPTED) &&
                 now < target->since + LINGER_SECONDS;
  if (target_has(target, TARGET_GLIDING) || lingers) {
    mobility = GLIDING;
    targets_enlist(targets, LIST_WATCHED, slot);
  }
  return (uint8_t)((target_has(target, TARGET_SOLID) ? MOBILITIES : 0) + (int)mobility);
}

static Vec3 extents_of(const Target *target, double time) {
  const Shape *shape = &target->shape;
  if (shape_is_sphere(shape) || motion_turns(&target->motion))
    return vec3_all(shape->bounding_radius);
  return shape_extents(shape, motion_at(&target->motion, time, true).pose.rotation);
}

// Works out the target's proxy, and its box if one is asked for.
INLINE void measure(TargetIndex *index, const Targets *targets, uint32_t slot,
                    const IndexContext *context, Box *box) {
  const Target *target = &targets->items[slot];
  bool moves = target_is_in(target, MOVING_GROUPS);
  double from = moves ? index->from : context->now,
         until = moves ? index->horizon : context->step_end;
  from = target_has(target, TARGET_GLIDING) ? target->motion.start : greater(from, target->added);
  until += 4 * tie_span(until);
  MotionSpan span = motion_span(&target->motion, from, until);
  const Pose *destination =
      target_has(target, TARGET_MOVED) ? &targets->glides[slot].destination : NULL;
  double detour = destination ? greater(vec3_distance(destination->position, span.from),
                                        vec3_distance(destination->position, span.to))
                              : 0;

  double size = target->shape.bounding_radius, sag = vec3_length(span.sag);
  double scale = greater(vec3_extent(span.from), vec3_extent(span.to)) + size + sag + detour;
  double margin = SKINS_OF_HYSTERESIS *
                  contact_skin(scale + (target->motion.path ? target->motion.path->scale : 0));
  if (target_has(target, TARGET_SOLID)) margin += solid_margin(scale, size);
  // A line never comes back into a sphere that moves evenly.
  bool has_core = shape_is_sphere(&target->shape) && !target->motion.path && sag == 0 &&
                  !destination && !target_has(target, TARGET_SOLID | TARGET_RENEWED);
  index->proxies[slot] =
      (Proxy){span.from, vec3_mul(vec3_sub(span.to, span.from), 1 / (until - from)), from,
              size + sag + detour + margin, has_core ? size - margin : -INFINITY};
  if (!box) return;
  *box = box_grown(box_between(span.from, span.to), vec3_add(span.sag, extents_of(target, from)));
  if (destination)
    *box = box_union(*box, box_around(destination->position,
                                      shape_extents(&target->shape, destination->rotation)));
  *box = box_grown(*box, vec3_all(margin));
}

static TreeItem measure_for_tree(TargetIndex *index, const Targets *targets, uint32_t slot,
                                 const IndexContext *context) {
  Box box;
  measure(index, targets, slot, context, &box);
  return (TreeItem){float_box(box), slot};
}

static void measure_proxy(TargetIndex *index, const Targets *targets, uint32_t slot,
                          const IndexContext *context) {
  measure(index, targets, slot, context, NULL);
}

static void add_to_list(TargetIndex *index, const Targets *targets, uint32_t slot,
                        const IndexContext *context) {
  measure_proxy(index, targets, slot, context);
  proxy_list_add(&index->list, slot, index->proxies, index->forest.leaf_of);
}

static void build_all(TargetIndex *index, Targets *targets, const IndexContext *context) {
  forest_clear(&index->forest);
  memset(index->counts, 0, sizeof index->counts);
  index->present = 0;
  proxy_list_clear(&index->list);
  for (uint32_t slot = 0; slot < targets->used; slot++) {
    Target *target = &targets->items[slot];
    // A change of group is a change that the bullets must hear of, so only a stale target may make
    // one.
    bool is_stale = target_is_listed(target, LIST_STALE);
    if (!target_has(target, TARGET_GONE))
      join_group(index, target,
                 is_stale ? choose_group(targets, slot, context->now) : target->group);
  }
  uint32_t movers =
      targets_live(targets) - index->counts[STILL] - index->counts[MOBILITIES + STILL];
  index->listed = movers <= MOST_PROXIES ? MOVING_GROUPS | GLIDING_GROUPS : 0;

  uint32_t ends[GROUPS] = {0};
  for (int group = 1; group < GROUPS; group++)
    ends[group] = ends[group - 1] + index->counts[group - 1];
  for (uint32_t slot = 0; slot < targets->used; slot++) {
    const Target *target = &targets->items[slot];
    if (target_is_in(target, index->listed)) {
      add_to_list(index, targets, slot, context);
    } else if (target->group != NO_GROUP) {
      index->scratch[ends[target->group]++] = measure_for_tree(index, targets, slot, context);
    }
  }
  for (int group = 0; group < GROUPS; group++) {
    uint32_t count = index->listed >> group & 1 ? 0 : index->counts[group];
    index->trees[group].root = NONE;
    tree_build(&index->forest, &index->trees[group], index->scratch + ends[group] - count, count);
  }
}

static void refit_or_build(TargetIndex *index, int group) {
  Tree *tree = &index->trees[group];
  if (!tree_refit(&index->forest, tree))
    tree_build(&index->forest, tree, index->scratch,
               tree_list(&index->forest, tree, index->scratch));
}

// False if everything must be built anew.
static bool update_one(TargetIndex *index, Targets *targets, uint32_t slot,
                       const IndexContext *context, bool refit) {
  Target *target = &targets->items[slot];
  uint8_t group = choose_group(targets, slot, context->now);
  bool keeps_place = group == target->group && target_is_in(target, GLIDING_GROUPS | index->listed);
  if (!keeps_place) {
    index_remove(index, targets, slot);
    join_group(index, target, group);
  }
  if (target_is_in(target, index->listed)) {
    if (!keeps_place && index->list.live == MOST_PROXIES) return false;
    if (keeps_place) {
      measure_proxy(index, targets, slot, context);
      proxy_list_change(&index->list, index->forest.leaf_of[slot], &index->proxies[slot]);
    } else {
      add_to_list(index, targets, slot, context);
    }
    return true;
  }
  TreeItem item = measure_for_tree(index, targets, slot, context);
  if (keeps_place) tree_set_box(&index->forest, item, refit);
  return keeps_place ||
         tree_insert(&index->forest, &index->trees[group], context->node_capacity, item);
}

void index_update(TargetIndex *index, Targets *targets, const IndexContext *context) {
  const uint32_t *stale = targets->lists[LIST_STALE], count = targets->list_counts[LIST_STALE];
  uint32_t gliding = 0;
  for (uint32_t i = 0; i < count; i++) {
    const Target *target = &targets->items[stale[i]];
    bool moves =
        !target_has(target, TARGET_GONE | TARGET_GLIDING) && !motion_is_still(&target->motion);
    gliding += target_is_in(target, GLIDING_GROUPS);
    if (moves && !index_has(index, MOVING_GROUPS) &&
        index->horizon > context->now + index->window) {
      index->from = context->now;
      index->horizon = context->now + index->window;
    }
  }
  bool refit_after =
      !index->listed && gliding > FANOUT && gliding > targets->list_counts[LIST_WATCHED] / 8;
  bool is_done = count - gliding <= FANOUT + targets->used / 2;
  for (uint32_t i = 0; is_done && i < count; i++)
    if (!target_has(&targets->items[stale[i]], TARGET_GONE))
      is_done = update_one(index, targets, stale[i], context, !refit_after);
  if (!is_done) build_all(index, targets, context);
  for (int group = GLIDING; is_done && refit_after && group < GROUPS; group += MOBILITIES)
    refit_or_build(index, group);
  for (uint32_t i = 0; i < count; i++) targets_delist(targets, LIST_STALE, stale[i]);
  targets->list_counts[LIST_STALE] = 0;
}

// The list is best seen along its thinnest axis.
static void choose_axes(TargetIndex *index, FlatAxes flat) {
  ProxyList *list = &index->list;
  Box bounds = box_empty();
  for (uint32_t place = 0; place < list->used; place += 1 + list->used / 8) {
    uint32_t slot = *proxy_list_item(list, place);
    if (slot != NONE)
      bounds = box_union(bounds, box_around(index->proxies[slot].center, VEC3_ZERO));
  }
  int thinnest = flat & 2 ? 1 : flat & 4 ? 2 : flat ? 0 : box_thinnest_axis(bounds);
  axes_across(thinnest, list->axes);
  index->is_flat = flat != 0;
}

static void renew_list(TargetIndex *index, const Targets *targets, const IndexContext *context) {
  ProxyList *list = &index->list;
  double sizes = 0, radii = 0;
  for (uint32_t place = 0; place < list->used; place++) {
    uint32_t slot = *proxy_list_item(list, place);
    if (slot == NONE) continue;
    measure_proxy(index, targets, slot, context);
    sizes += targets->items[slot].shape.bounding_radius;
    radii += index->proxies[slot].radius;
  }
  list->from = index->from;
  list->until = index->horizon;
  choose_axes(index, context->flat);
  proxy_list_build(list, index->proxies, index->forest.leaf_of);
  if (list->live == 0) return;
  double aim = sizes * lesser(AIMED_SLACK / sqrt(list->live), MOST_SLACK),
         slack = greater(radii - sizes, TINY_LENGTH);
  index->window =
      clamp(index->window * clamp(sqrt(aim / slack), 0.5, 2), SHORTEST_WINDOW, LONGEST_WINDOW);
}

void index_set_window(TargetIndex *index, Targets *targets, const IndexContext *context,
                      double from, double horizon) {
  index->from = from;
  index->horizon = horizon;
  renew_list(index, targets, context);
  if (index->listed) return;
  index->window = TREE_WINDOW;
  for (int group = MOVING; group < GROUPS; group += MOBILITIES) {
    uint32_t count = tree_list(&index->forest, &index->trees[group], index->scratch);
    for (uint32_t i = 0; i < count; i++) {
      if (i + 4 < count) PREFETCH(&targets->items[index->scratch[i + 4].item].motion);
      tree_set_box(&index->forest,
                   measure_for_tree(index, targets, index->scratch[i].item, context), false);
    }
    refit_or_build(index, group);
  }
}

INLINE void sweep_trees(const TargetIndex *index, Groups groups, const Chord *chord, Sweep *sweep) {
  if (groups) sweep_aim(sweep, &index->forest, chord);
  for (; groups; groups &= groups - 1) sweep_add_tree(sweep, &index->trees[lowest_bit(groups)]);
}

// Of the waypoints from `first` on, keeps those of some groups that the chord meets in all three
// dimensions.
static NOINLINE void sift_waypoints(const TargetIndex *index, const Targets *targets, Groups groups,
                                    const Chord *chord, Sweep *sweep, uint32_t first) {
  uint32_t count = first;
  for (uint32_t i = first; i < sweep->waypoint_count; i++) {
    uint32_t slot = sweep->waypoints[i].child;
    double fraction = lesser(proxy_fraction(&index->proxies[slot], chord), 2);
    sweep->waypoints[count] = (Waypoint){(float)fraction, slot};
    count += (fraction <= 1) & target_is_in(&targets->items[slot], groups);
  }
  sweep->waypoint_count = count;
  sweep_put_nearest_first(sweep, first);
}

void index_sweep(const TargetIndex *index, const Targets *targets, Groups groups,
                 const Chord *chord, Sweep *sweep) {
  groups &= index->present;
  sweep_clear(sweep);
  sweep_trees(index, groups & ~index->listed, chord, sweep);
  if (!(groups & index->listed)) return;

  uint32_t first = sweep->waypoint_count;
  sweep->waypoint_count += proxy_list_test(&index->list, chord, sweep->waypoints + first);
  // The list sees two axes and every group, and it is loose about a chord that stands still.
  if (UNLIKELY(!index->is_flat || chord->seconds <= 0 || index->present & index->listed & ~groups))
    sift_waypoints(index, targets, groups, chord, sweep, first);
}

void index_sweep_all(const TargetIndex *index, const Targets *targets, Groups groups,
                     Sweep *sweep) {
  static const Chord everywhere = {{0, 0, 0}, {0, 0, 0}, 0, 0, 1e37};
  index_sweep(index, targets, groups, &everywhere, sweep);
}
