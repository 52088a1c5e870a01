// Walks trees for the items whose boxes a chord meets, roughly in the order that it does.
#ifndef RICOCHET_SWEEP_H
#define RICOCHET_SWEEP_H

#include "proxy.h"
#include "tree.h"

typedef struct {
  const TreeNode *nodes;
  float limit; // the fraction of the way beyond which nothing matters. The caller may lower it
  // For each axis: which side of a box is met first, and what is taken from the two sides.
  bool backwards[3];
  float near_offset[3], far_offset[3], slowness[3];
  const Chord *chord;
  double hollow; // the caller may say that nothing within this radius of the ball's centre matters
  uint32_t visits, waypoint_count;
  Waypoint waypoints[TALLEST_TREE * FANOUT + MOST_PROXIES + 1];
} Sweep;

// A waypoint of a node has this bit.
#define NODE_BIT 0x80000000U

// A wide ball's box meets far more than the ball does. After this many nodes, the ball is used too,
// and a thin one after more.
enum { VISITS_BEFORE_BALL_TEST = 24 };

INLINE void sweep_clear(Sweep *sweep) {
  sweep->limit = 1;
  sweep->hollow = 0;
  sweep->visits = sweep->waypoint_count = 0;
}

// Readies it for trees. The chord must outlive it.
INLINE void sweep_aim(Sweep *sweep, const Forest *forest, const Chord *chord) {
  sweep->nodes = forest->nodes;
  sweep->chord = chord;
  UNROLLED for (int i = 0; i < 3; i++) {
    double origin = vec3_component(chord->from, i), step = vec3_component(chord->way, i);
    double reach =
        chord->radius + 4 * FLT_EPSILON * (fabs(origin) + fabs(step) + chord->radius) + 1e-29;
    sweep->backwards[i] = signbit(step) != 0;
    sweep->near_offset[i] = (float)(origin + copysign(reach, step));
    sweep->far_offset[i] = (float)(origin - copysign(reach, step));
    sweep->slowness[i] = 1 / (float)copysign(lesser(greater(fabs(step), 1e-30), 1e37), step);
  }
}

INLINE void sweep_add_tree(Sweep *sweep, const Tree *tree) {
  sweep->waypoints[sweep->waypoint_count++] = (Waypoint){0, NODE_BIT | tree->root};
}

// Of the waypoints from `first` on.
INLINE void sweep_put_nearest_first(Sweep *sweep, uint32_t first) {
  if (sweep->waypoint_count < first + 2) return;
  Waypoint *stack = sweep->waypoints;
  uint32_t top = sweep->waypoint_count - 1, nearest = top;
  float least = stack[top].fraction;
  for (uint32_t i = first; i < top; i++) {
    nearest ^= (nearest ^ i) & (0U - (stack[i].fraction < least));
    least = least < stack[i].fraction ? least : stack[i].fraction;
  }
  Waypoint moved = {stack[top].fraction, stack[top].child};
  stack[top] = (Waypoint){least, stack[nearest].child};
  stack[nearest] = moved;
}

// The least fraction of the way at which the ball's surface can reach each of four boxes.
static NOINLINE void sweep_ball_fractions(const Sweep *sweep, const TreeNode *node, int first,
                                          float *fractions) {
  const Chord *chord = sweep->chord;
  Float4 zero = float4_all(0), nearest = zero, farthest = zero;
  for (int i = 0; i < 3; i++) {
    Float4 center = float4_all((float)vec3_component(chord->from, i));
    Float4 below = float4_sub(float4_load(node->min[i] + first), center);
    Float4 above = float4_sub(center, float4_load(node->max[i] + first));
    Float4 near = float4_max(float4_max(below, above), zero), far = float4_min(below, above);
    nearest = float4_add(nearest, float4_mul(near, near));
    farthest = float4_add(farthest, float4_mul(far, far));
  }
  double noise = 4 * float_noise(vec3_extent(chord->from) + chord->radius);
  Float4 outside = float4_sub(float4_mul(float4_sqrt(nearest), float4_all(0.999999F)),
                              float4_all((float)(chord->radius + noise)));
  Float4 inside = float4_sub(float4_all((float)(sweep->hollow - noise)), float4_sqrt(farthest));
  Float4 pace = float4_all((float)(1 / (vec3_length(chord->way) * 1.001 + 1e-30)));
  float4_store(fractions, float4_max(float4_mul(float4_max(outside, inside), pace), zero));
}

static NOINLINE void sweep_visit(Sweep *sweep, const TreeNode *node) {
  float fractions[FANOUT];
  uint32_t met = 0;
  double radius = sweep->chord->radius, visits = ++sweep->visits;
  bool by_ball = visits > VISITS_BEFORE_BALL_TEST && radius < 1e18 &&
                 visits * radius > vec3_extent(sweep->chord->way) * sweep->limit;
  UNROLLED for (int first = 0; first < FANOUT; first += 4) {
    if (by_ball) sweep_ball_fractions(sweep, node, first, fractions + first);
    Float4 enter = by_ball ? float4_load(fractions + first) : float4_all(0);
    Float4 leave = float4_all(sweep->limit);
    UNROLLED for (int i = 0; i < 3; i++) {
      const float *near = sweep->backwards[i] ? node->max[i] : node->min[i];
      const float *far = sweep->backwards[i] ? node->min[i] : node->max[i];
      Float4 slowness = float4_all(sweep->slowness[i]);
      enter = float4_max(enter, float4_mul(float4_sub(float4_load(near + first),
                                                      float4_all(sweep->near_offset[i])),
                                           slowness));
      leave = float4_min(
          leave, float4_mul(float4_sub(float4_load(far + first), float4_all(sweep->far_offset[i])),
                            slowness));
    }
    float4_store(fractions + first, enter);
    met |= float4_at_most(enter, leave) << first;
  }
  // The nearest goes on top of the stack.
  Waypoint *stack = sweep->waypoints + sweep->waypoint_count;
  uint32_t count = 0, tag = node->height ? NODE_BIT : 0;
  for (met &= (1U << node->count) - 1; met; met &= met - 1) {
    Waypoint next = {fractions[lowest_bit(met)], node->children[lowest_bit(met)] | tag};
    uint32_t place = count++;
    for (; place > 0 && stack[place - 1].fraction < next.fraction; place--)
      stack[place] = stack[place - 1];
    stack[place] = next;
  }
  sweep->waypoint_count += count;
}

// The next item, or NONE.
INLINE uint32_t sweep_next(Sweep *sweep) {
  while (sweep->waypoint_count > 0) {
    Waypoint next = sweep->waypoints[--sweep->waypoint_count];
    if (next.fraction > sweep->limit) continue;
    if (!(next.child & NODE_BIT)) return next.child;
    sweep_visit(sweep, &sweep->nodes[next.child & ~NODE_BIT]);
  }
  return NONE;
}

#endif
