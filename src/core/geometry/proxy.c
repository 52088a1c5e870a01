#include "proxy.h"

#include "../platform/wide_lanes.h"

// Beyond this, the test's fourth powers could overflow a float.
#define LARGEST_IN_FLOATS 1e8

// Below this, they could underflow.
#define SMALLEST_IN_FLOATS 1e-8F

// Every way counts as this long, so that it can be divided by.
#define SHORTEST_WAY 1e-10F

// A shorter list is left in its order.
enum { FEWEST_DEALT = 64 };

// A list is dealt into columns, and up or down each by these rows.
enum { ROWS = 16, MOST_COLUMNS = 12 };

INLINE Double2 center_along(const ProxyList *list, const Proxy *proxy, double time) {
  return double2_add_scaled(vector_along(list->axes, &proxy->center),
                            vector_along(list->axes, &proxy->velocity), time - proxy->time);
}

// The bounds hold for this much longer than the list's time, at each end.
INLINE double time_slack(const ProxyList *list) { return 4 * tie_span(list->until); }

// Gives its bounds.
INLINE Rect set_place(ProxyList *list, uint32_t place, const Proxy *proxy) {
  ProxyBlock *block = &list->blocks[place / 8];
  Double2 velocity = vector_along(list->axes, &proxy->velocity),
          center = center_along(list, proxy, list->from);
  double seconds = list->until - list->from;
  Double2 extents =
      double2_add_scaled(double2_abs(center), double2_abs(velocity), greater(seconds, 1));
  double scale = double2_lane(extents, 0) + double2_lane(extents, 1) + proxy->radius,
         radius = proxy->radius + 4 * float_noise(scale) + scale * time_slack(list);
  list->scale = greater(list->scale, scale);
  if (scale > LARGEST_IN_FLOATS) return rect_empty(); // such a list is tested whole
  UNROLLED for (int i = 0; i < 2; i++) {
    block->center[i][place % 8] = (float)double2_lane(center, i);
    block->velocity[i][place % 8] = (float)double2_lane(velocity, i);
  }
  block->radius[place % 8] = (float)radius;
  return rect_swept(center, double2_add_scaled(center, velocity, seconds), radius);
}

INLINE void append_item(ProxyList *list, uint32_t item, const Proxy *proxies, uint32_t *places) {
  uint32_t place = places[item] = list->used++;
  if (place % 8 == 0) {
    ProxyBlock *block = &list->blocks[place / 8];
    memset(block, 0, sizeof *block);
    memset(block->items, 0xFF, sizeof block->items);
    rects_set(list->bounds, place / 8, rect_empty());
  }
  *proxy_list_item(list, place) = item;
  rects_grow(list->bounds, place / 8, set_place(list, place, &proxies[item]));
}

// Orders the items by where they are halfway through the list's time.
static void deal_items(const ProxyList *list, const uint32_t *items, const Proxy *proxies,
                       uint32_t *dealt) {
  Double2 centers[MOST_PROXIES], low = double2_all(INFINITY), high = double2_all(-INFINITY);
  for (uint32_t i = 0; i < list->live; i++) {
    centers[i] = center_along(list, &proxies[items[i]], (list->from + list->until) / 2);
    low = double2_min(low, centers[i]);
    high = double2_max(high, centers[i]);
  }
  Double2 size = double2_add(double2_sub(high, low), double2_all(TINY_LENGTH));
  // With this many, a block is about square.
  double columns = sqrt(list->live * double2_lane(size, 0) / (8 * double2_lane(size, 1)));
  Double2 cells = double2_of(floor(lesser(greater(columns, 1), MOST_COLUMNS)), ROWS),
          cells_per_unit = double2_div(cells, size), last = double2_sub(cells, double2_all(1));
  uint16_t starts[MOST_COLUMNS * ROWS + 1] = {0}, keys[MOST_PROXIES];
  for (uint32_t i = 0; i < list->live; i++) {
    uint64_t cell =
        double2_indices(double2_mul(double2_sub(centers[i], low), cells_per_unit), last);
    uint32_t column = (uint32_t)cell, row = (uint32_t)(cell >> 32);
    keys[i] = (uint16_t)(column * ROWS + (column % 2 ? ROWS - 1 - row : row));
    starts[keys[i] + 1]++;
  }
  for (size_t key = 1; key < COUNT_OF(starts); key++)
    starts[key] = (uint16_t)(starts[key] + starts[key - 1]);
  for (uint32_t i = 0; i < list->live; i++) dealt[starts[keys[i]]++] = items[i];
}

void proxy_list_build(ProxyList *list, const Proxy *proxies, uint32_t *places) {
  uint32_t items[MOST_PROXIES + 1], dealt[MOST_PROXIES], count = 0;
  for (uint32_t place = 0; place < list->used; place++) {
    items[count] = *proxy_list_item(list, place);
    count += items[count] != NONE;
  }
  ASSERT(count == list->live);
  if (count >= FEWEST_DEALT) deal_items(list, items, proxies, dealt);
  ProxyList built = *list; // which no store can change
  built.used = 0;
  built.scale = 0;
  built.has_bounds = count >= FEWEST_DEALT;
  for (uint32_t i = 0; i < count; i++)
    append_item(&built, count >= FEWEST_DEALT ? dealt[i] : items[i], proxies, places);
  *list = built;
}

void proxy_list_add(ProxyList *list, uint32_t item, const Proxy *proxies, uint32_t *places) {
  ASSERT(list->live < MOST_PROXIES);
  if (list->used >= proxy_list_places(list->live)) proxy_list_build(list, proxies, places);
  list->live++;
  append_item(list, item, proxies, places);
}

void proxy_list_change(ProxyList *list, uint32_t place, const Proxy *proxy) {
  list->has_bounds = false;
  set_place(list, place, proxy);
}

// A chord about its middle, in floats.
typedef struct {
  float middle[2], half_way[2], time, half_seconds, radius;
} FloatChord;

// Where a chord's line crosses the proxies of one block, as the middle of each crossing and the
// square of half its length. The chord itself runs from -1 to 1.
typedef struct {
  float middle[8], half_square[8];
  uint32_t block;
  uint32_t lanes; // a bit for each proxy that the chord may touch
} Crossings;

#define DOT(a, b) float8_add(float8_mul((a)[0], (b)[0]), float8_mul((a)[1], (b)[1]))

// As the proxy sees it, the chord's line must pass within reach, and its middle must be near.
INLINE void cross_block(const ProxyBlock *block, const FloatChord *t, Crossings *crossings) {
  Float8 offset[2], way[2];
  UNROLLED for (int i = 0; i < 2; i++) {
    Float8 velocity = float8_load(block->velocity[i]);
    offset[i] = float8_add(float8_sub(float8_load(block->center[i]), float8_all(t->middle[i])),
                           float8_mul(velocity, float8_all(t->time)));
    way[i] =
        float8_sub(float8_all(t->half_way[i]), float8_mul(velocity, float8_all(t->half_seconds)));
  }
  Float8 reach = float8_add(float8_load(block->radius), float8_all(t->radius)),
         length = float8_add(DOT(way, way), float8_all(SHORTEST_WAY * SHORTEST_WAY));
  Float8 aside = float8_sub(float8_mul(offset[0], way[1]), float8_mul(offset[1], way[0]));
  reach = float8_mul(reach, reach);
  // For any a and b, (a + b)^2 is at most 5 a^2 + 1.25 b^2.
  Float8 farthest =
      float8_add(float8_mul(reach, float8_all(5)), float8_mul(length, float8_all(1.25F)));
  Float8 rooms[2], slowness = float8_div(float8_all(1), length);
  rooms[0] = float8_sub(float8_mul(reach, length), float8_mul(aside, aside));
  rooms[1] = float8_sub(farthest, DOT(offset, offset));
  crossings->lanes = float8_any_negative(rooms, 2) ^ 0xFF;
  float8_store(crossings->middle, float8_mul(DOT(offset, way), slowness));
  float8_store(crossings->half_square, float8_mul(float8_mul(rooms[0], slowness), slowness));
}

// Which are met and which is nearest are unpredictable, so there are few branches.
INLINE uint32_t list_waypoints(const ProxyBlock *blocks, Crossings *first, Crossings *end,
                               Waypoint *found) {
  uint32_t count = 0;
  uint64_t nearest = UINT64_MAX; // the bits of its fraction, and then its place
  while (first < end) {
    uint32_t lane = lowest_bit(first->lanes), item = blocks[first->block].items[lane], bits;
    float middle = first->middle[lane], half = float_root(first->half_square[lane]);
    float entry = (middle - half + 1) / 2, fraction = (entry + fabsf(entry)) / 2; // or 0, if below
    bool is_met = (item != NONE) & (fabsf(middle) <= half + 1);
    found[count] = (Waypoint){fraction, item};
    memcpy(&bits, &fraction, sizeof bits);
    uint64_t rank = ((uint64_t)bits << 32 | count) | ((uint64_t)is_met - 1); // a miss is last
    nearest = rank < nearest ? rank : nearest;
    count += is_met;
    first->lanes &= first->lanes - 1;
    first += first->lanes == 0;
  }
  if (count == 0) return 0;
  Waypoint moved = found[(uint32_t)nearest];
  found[(uint32_t)nearest] = found[count - 1];
  found[count - 1] = moved;
  return count;
}

static COLD uint32_t list_everything(const ProxyList *list, Waypoint *found) {
  uint32_t count = 0;
  for (uint32_t place = 0; place < list->used; place++) {
    found[count] = (Waypoint){0, *proxy_list_item(list, place)};
    count += found[count].child != NONE;
  }
  return count;
}

INLINE void test_blocks_in_lanes(const ProxyList *list, const Chord *chord, Waypoint *found,
                                 uint32_t *count) {
  Double2 half_way = double2_mul(vector_along(list->axes, &chord->way), double2_all(0.5));
  Double2 middle = double2_add(vector_along(list->axes, &chord->from), half_way);
  Double2 extents = double2_add(double2_abs(middle), double2_abs(half_way));
  double scale = double2_lane(extents, 0) + double2_lane(extents, 1) + chord->radius;
  bool is_in_time = chord->time >= list->from - time_slack(list) &&
                    chord->time + chord->seconds <= list->until + time_slack(list);
  // A proxy allows for its own rounding only within the list's time.
  if (UNLIKELY(!is_in_time))
    scale += list->scale * (fabs(chord->time - list->from) + chord->seconds);
  if (UNLIKELY(!(scale + list->scale <= LARGEST_IN_FLOATS))) {
    *count = list_everything(list, found);
    return;
  }
  double radius = chord->radius + SMALLEST_IN_FLOATS + 4 * float_noise(scale);
  const FloatChord rounded = {{(float)double2_lane(middle, 0), (float)double2_lane(middle, 1)},
                              {(float)double2_lane(half_way, 0), (float)double2_lane(half_way, 1)},
                              (float)(chord->time - list->from + chord->seconds / 2),
                              (float)(chord->seconds / 2),
                              (float)radius};
  Rect bounds = rect_swept(double2_sub(middle, half_way), double2_add(middle, half_way), radius);
  bool skips_blocks = list->has_bounds && is_in_time;
  const ProxyBlock *blocks = list->blocks;
  Crossings crossings[MOST_PLACES / 8 + 1], *next = crossings;
  uint32_t end = (list->used + 7) / 8;
  for (uint32_t first = 0; first < end; first += 64)
    for (uint64_t near = skips_blocks ? rects_overlapping(list->bounds, first, end, &bounds)
                                      : places_from(first, end);
         near; near &= near - 1) {
      next->block = first + lowest_bit(near);
      cross_block(&blocks[next->block], &rounded, next);
      next += next->lanes != 0;
    }
  *count = list_waypoints(blocks, crossings, next, found);
}

WIDE_FUNCTION(test_blocks,
              (const ProxyList *list, const Chord *chord, Waypoint *found, uint32_t *count),
              (list, chord, found, count))

uint32_t proxy_list_test(const ProxyList *list, const Chord *chord, Waypoint *found) {
  uint32_t count;
  test_blocks(list, chord, found, &count);
  return count;
}
