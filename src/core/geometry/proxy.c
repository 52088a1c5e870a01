#include "proxy.h"

#include "../platform/wide_lanes.h"

// Beyond this, the test's fourth powers could overflow a float.
#define LARGEST_IN_FLOATS 1e8

// Below this, they could underflow.
#define SMALLEST_IN_FLOATS 1e-9F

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
  Rect bounds;
  bool skips_blocks;
} ListTest;

#define SQUARE_SUM(v) float8_add(float8_mul((v)[0], (v)[0]), float8_mul((v)[1], (v)[1]))

// As the proxy sees it, the chord's line must pass within reach, and its middle must be near.
INLINE uint32_t block_misses(const ProxyBlock *block, const ListTest *t) {
  Float8 offset[2], way[2];
  UNROLLED for (int i = 0; i < 2; i++) {
    Float8 velocity = float8_load(block->velocity[i]);
    offset[i] = float8_add(float8_sub(float8_load(block->center[i]), float8_all(t->middle[i])),
                           float8_mul(velocity, float8_all(t->time)));
    way[i] =
        float8_sub(float8_mul(velocity, float8_all(t->half_seconds)), float8_all(t->half_way[i]));
  }
  Float8 reach = float8_add(float8_load(block->radius), float8_all(t->radius)),
         length = SQUARE_SUM(way);
  Float8 aside = float8_sub(float8_mul(offset[0], way[1]), float8_mul(offset[1], way[0]));
  reach = float8_mul(reach, reach);
  // For any a and b, (a + b)^2 is at most 5 a^2 + 1.25 b^2.
  Float8 farthest =
      float8_add(float8_mul(reach, float8_all(5)), float8_mul(length, float8_all(1.25F)));
  Float8 rooms[2];
  rooms[0] = float8_sub(
      float8_add(float8_mul(reach, length), float8_all(SMALLEST_IN_FLOATS * SMALLEST_IN_FLOATS)),
      float8_mul(aside, aside));
  rooms[1] = float8_sub(farthest, SQUARE_SUM(offset));
  return float8_any_negative(rooms, 2);
}

INLINE void test_blocks_in_lanes(const ProxyList *list, const ListTest *test, ProxyPlaces *places) {
  const ListTest t = *test;
  const ProxyBlock *blocks = list->blocks;
  uint32_t count = 0, end = (list->used + 7) / 8;
  for (uint32_t first = 0; first < end; first += 64)
    for (uint64_t near = t.skips_blocks ? rects_overlapping(list->bounds, first, end, &t.bounds)
                                        : places_from(first, end);
         near; near &= near - 1) {
      uint32_t block = first + lowest_bit(near), met = block_misses(&blocks[block], &t) ^ 0xFF;
      places->entries[count] = block << 8 | met;
      count += met != 0;
    }
  places->count = count;
}

WIDE_FUNCTION(test_blocks, (const ProxyList *list, const ListTest *test, ProxyPlaces *places),
              (list, test, places))

void proxy_list_test(const ProxyList *list, const Chord *chord, ProxyPlaces *places) {
  Double2 half_way = double2_mul(vector_along(list->axes, &chord->way), double2_all(0.5));
  Double2 middle = double2_add(vector_along(list->axes, &chord->from), half_way);
  Double2 extents = double2_add(double2_abs(middle), double2_abs(half_way));
  double scale = double2_lane(extents, 0) + double2_lane(extents, 1) + chord->radius;
  if (UNLIKELY(!(scale + list->scale <= LARGEST_IN_FLOATS))) {
    for (places->count = 0; 8 * places->count < list->used; places->count++)
      places->entries[places->count] = places->count << 8 | 0xFF;
    return;
  }
  double radius = chord->radius + 4 * float_noise(scale) + SMALLEST_IN_FLOATS;
  ListTest test;
  UNROLLED for (int i = 0; i < 2; i++) {
    test.middle[i] = (float)double2_lane(middle, i);
    test.half_way[i] = (float)double2_lane(half_way, i);
  }
  test.half_seconds = (float)(chord->seconds / 2);
  test.time = (float)(chord->time - list->from + chord->seconds / 2);
  test.radius = (float)radius;
  test.bounds = rect_swept(double2_sub(middle, half_way), double2_add(middle, half_way), radius);
  double slack = time_slack(list);
  test.skips_blocks = list->has_bounds && chord->time >= list->from - slack &&
                      chord->time + chord->seconds <= list->until + slack;
  test_blocks(list, &test, places);
}
