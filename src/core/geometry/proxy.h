// Bounding spheres that move evenly, and a list of them that is tested eight at a time. For a few
// hundred things that all move, that is quicker than any tree.
#ifndef RICOCHET_PROXY_H
#define RICOCHET_PROXY_H

#include "../platform/assertions.h"
#include "rect.h"
#include "tolerance.h"

typedef struct {
  Vec3 center, velocity;
  double time, radius;
  double core; // a ball that begins this near has been inside all along, or else -INFINITY
} Proxy;

// A ball that goes evenly from `from`, by `way`, in the seconds after `time`.
typedef struct {
  Vec3 from, way;
  double time, seconds, radius;
} Chord;

INLINE Vec3 proxy_center(const Proxy *proxy, double time) {
  return vec3_add_scaled(proxy->center, proxy->velocity, time - proxy->time);
}

INLINE Box proxy_bounds(const Proxy *proxy, double from, double until) {
  return box_grown(box_between(proxy_center(proxy, from), proxy_center(proxy, until)),
                   vec3_all(proxy->radius));
}

// The share of its way, or a little less, at which a chord first touches a proxy. It is above 1 if
// it never does.
INLINE double proxy_fraction(const Proxy *proxy, const Chord *chord) {
  Vec3 offset = vec3_sub(chord->from, proxy_center(proxy, chord->time));
  Vec3 way = vec3_add_scaled(chord->way, proxy->velocity, -chord->seconds);
  double reach = proxy->radius + chord->radius, closing = -vec3_dot(offset, way);
  double outside =
      greater(vec3_square(offset) * (1 - BOUND_SLACK * BOUND_SLACK) - reach * reach, 0);
  double discriminant = closing * closing - vec3_square(way) * outside;
  double pace = zero_unless_above(closing, 0) * (discriminant >= 0);
  return outside / (pace + sqrt(zero_unless_above(discriminant, 0) * (pace > 0)) + DBL_MIN);
}

// Whether a chord touches a proxy, and does not begin within `core` of its centre.
INLINE bool proxy_is_crossed(const Proxy *proxy, const Chord *chord, double core) {
  Vec3 offset = vec3_sub(chord->from, proxy_center(proxy, chord->time));
  Vec3 way = vec3_add_scaled(chord->way, proxy->velocity, -chord->seconds);
  double reach = proxy->radius + chord->radius, closing = -vec3_dot(offset, way),
         length = vec3_square(way);
  double square = vec3_square(offset),
         outside = square * (1 - BOUND_SLACK * BOUND_SLACK) - reach * reach;
  bool at_an_end = lesser(outside, outside + length - 2 * closing) <= 0;
  bool between =
      lesser(lesser(closing, length - closing), closing * closing - length * outside) >= 0;
  return (at_an_end | (between & (length > 0))) & (square >= core * fabs(core));
}

enum { MOST_PROXIES = 512, MOST_PLACES = MOST_PROXIES + MOST_PROXIES / 4 + 8 };

// Each proxy as it is seen along one axis. An empty place has NONE as its item.
typedef struct {
  float center[2][8], velocity[2][8], radius[8];
  uint32_t items[8];
} ProxyBlock;

// A long list is dealt so that neighbours share a block, and a chord can skip most blocks.
typedef struct {
  ProxyBlock *blocks;
  RectBlock *bounds; // of each block, from `from` until `until`
  uint32_t used, live;
  int axes[2];
  double from, until; // the centres are those at `from`
  double scale;       // the greatest coordinate or speed in any of them
  bool has_bounds;    // it was dealt, and no proxy has changed since
} ProxyList;

// The places that a list of this many may use before it is built again.
INLINE uint32_t proxy_list_places(uint32_t count) { return count + count / 4 + 8; }

INLINE uint32_t *proxy_list_item(const ProxyList *list, uint32_t place) {
  return &list->blocks[place / 8].items[place % 8];
}

// In these, `proxies` and `places` are by item.
//
// Lists its items again, without gaps, for the times that it has been given.
INTERNAL void proxy_list_build(ProxyList *list, const Proxy *proxies, uint32_t *places);
INTERNAL void proxy_list_add(ProxyList *list, uint32_t item, const Proxy *proxies,
                             uint32_t *places);
INTERNAL void proxy_list_change(ProxyList *list, uint32_t place, const Proxy *proxy);

INLINE void proxy_list_remove(ProxyList *list, uint32_t place) {
  *proxy_list_item(list, place) = NONE;
  list->live--;
}

INLINE void proxy_list_clear(ProxyList *list) {
  list->used = list->live = 0;
  list->has_bounds = false;
}

// An item that a chord meets, or a node of a tree.
typedef struct {
  float fraction; // of the way, at which it is first met
  uint32_t child;
} Waypoint;

// Lists the items whose proxies the chord may touch, as it is seen along the list's axis, and gives
// their number. The nearest is last. There must be room for one more than the list has.
INTERNAL uint32_t proxy_list_test(const ProxyList *list, const Chord *chord, Waypoint *found);

#endif
