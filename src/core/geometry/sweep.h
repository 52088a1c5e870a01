// Walks a tree for the items whose boxes a moving box meets, roughly in the order that it does.
#ifndef RICOCHET_SWEEP_H
#define RICOCHET_SWEEP_H

#include "tree.h"

typedef struct {
  float fraction; // of the way, at which it is first met
  uint32_t child; // an item, or NODE_BIT and a node
} Waypoint;

typedef struct {
  const TreeNode *nodes;
  float limit; // the fraction of the way beyond which nothing matters. The caller may lower it
  // For each axis: which side of a box is met first, and what is taken from the two sides.
  bool backwards[3];
  float near_offset[3], far_offset[3], slowness[3];
  // Of a ball that begins to touch only what is at its surface.
  float center[3], outer_radius, inner_radius, length;
  uint32_t visits, waypoint_count;
  Waypoint waypoints[TALLEST_TREE * (FANOUT - 1) + 1];
} Sweep;

#define NODE_BIT 0x80000000U

// A wide ball's box meets far more than the ball does. After this many nodes, the ball is used too.
enum { VISITS_BEFORE_BALL_TEST = 24 };

// The box reaches `half` from its centre, which goes from `from` by `way`.
INLINE void sweep_aim(Sweep *sweep, const Forest *forest, Vec3 from, Vec3 way, Vec3 half) {
  sweep->nodes = forest->nodes;
  sweep->limit = 1;
  sweep->outer_radius = sweep->inner_radius = sweep->length = 0;
  UNROLLED for (int i = 0; i < 3; i++) {
    double origin = vec3_component(from, i), step = vec3_component(way, i),
           reach = vec3_component(half, i);
    reach += 4 * FLT_EPSILON * (fabs(origin) + fabs(step) + reach) + 1e-29;
    sweep->center[i] = (float)origin;
    sweep->backwards[i] = signbit(step) != 0;
    sweep->near_offset[i] = (float)(origin + copysign(reach, step));
    sweep->far_offset[i] = (float)(origin - copysign(reach, step));
    sweep->slowness[i] = 1 / (float)copysign(clamp(fabs(step), 1e-30, 1e37), step);
  }
}

// Says that only what lies between two radii of the centre can be met, which rules out more.
INLINE void sweep_hollow(Sweep *sweep, Vec3 from, Vec3 way, double inner_radius,
                         double outer_radius) {
  double noise = 16 * FLT_EPSILON * (vec3_extent(from) + outer_radius);
  sweep->outer_radius = outer_radius < 1e18 ? (float)(outer_radius + noise) : 0;
  sweep->inner_radius = (float)(inner_radius - noise);
  sweep->length = (float)(vec3_length(way) * 1.001 + 1e-30);
}

INLINE void sweep_begin(Sweep *sweep, const Tree *tree) {
  sweep->visits = 0;
  sweep->waypoint_count = tree->root != NONE;
  sweep->waypoints[0] = (Waypoint){0, NODE_BIT | tree->root};
}

// The least fraction of the way at which the ball's surface can reach each of four boxes.
INLINE Float4 sweep_ball_fractions(const Sweep *sweep, const TreeNode *node, int first) {
  Float4 zero = float4_all(0), nearest = zero, farthest = zero;
  for (int i = 0; i < 3; i++) {
    Float4 center = float4_all(sweep->center[i]);
    Float4 below = float4_sub(float4_load(node->min[i] + first), center);
    Float4 above = float4_sub(center, float4_load(node->max[i] + first));
    Float4 near = float4_max(float4_max(below, above), zero), far = float4_min(below, above);
    nearest = float4_add(nearest, float4_mul(near, near));
    farthest = float4_add(farthest, float4_mul(far, far));
  }
  Float4 outside = float4_sub(float4_mul(float4_sqrt(nearest), float4_all(0.999999F)),
                              float4_all(sweep->outer_radius));
  Float4 inside = float4_sub(float4_all(sweep->inner_radius), float4_sqrt(farthest));
  return float4_mul(float4_max(outside, inside), float4_all(1 / sweep->length));
}

INLINE void sweep_visit(Sweep *sweep, const TreeNode *node) {
  float fractions[FANOUT];
  uint32_t met = 0;
  bool by_ball = ++sweep->visits > VISITS_BEFORE_BALL_TEST && sweep->outer_radius > 0;
  UNROLLED for (int first = 0; first < FANOUT; first += 4) {
    Float4 enter = by_ball ? float4_max(sweep_ball_fractions(sweep, node, first), float4_all(0))
                           : float4_all(0);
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
