#include "proxy.h"

#include "../platform/wide_lanes.h"

// Beyond this, the test's fourth powers could overflow a float.
#define LARGEST_IN_FLOATS 1e8

// Below this, they could underflow.
#define SMALLEST_IN_FLOATS 1e-9F

// A shorter list is tested whole.
enum { FEWEST_IN_STRIPS = 64 };

INLINE void set_place(ProxyList *list, uint32_t place, const Proxy *proxy) {
  ProxyBlock *block = &list->blocks[place / 8];
  Double2 velocity = vector_along(list->axes, &proxy->velocity);
  Double2 center = double2_add_scaled(vector_along(list->axes, &proxy->center), velocity,
                                      list->from - proxy->time);
  Double2 extents = double2_add_scaled(double2_abs(center), double2_abs(velocity),
                                       greater(list->until - list->from, 1));
  double scale = double2_lane(extents, 0) + double2_lane(extents, 1) + proxy->radius;
  list->scale = greater(list->scale, scale);
  if (scale > LARGEST_IN_FLOATS) return;
  UNROLLED for (int i = 0; i < 2; i++) {
    block->center[i][place % 8] = (float)double2_lane(center, i);
    block->velocity[i][place % 8] = (float)double2_lane(velocity, i);
  }
  block->radius[place % 8] = (float)(proxy->radius + 4 * float_noise(scale));
}

static void empty_block(ProxyBlock *block) {
  memset(block, 0, sizeof *block);
  memset(block->items, 0xFF, sizeof block->items);
}

INLINE uint32_t strip_of(const ProxyList *list, double coordinate) {
  return (uint32_t)lesser(greater((coordinate - list->strip_origin) * list->strips_per_unit, 0),
                          PROXY_STRIPS - 1);
}

// Gives each item its place, by where it is halfway through the list's time.
static void deal_into_strips(ProxyList *list, const uint32_t *items, const Proxy *proxies,
                             uint32_t *places) {
  double keys[MOST_PROXIES], half = (list->until - list->from) / 2, low = INFINITY,
                             high = -INFINITY, reach = 0;
  for (uint32_t i = 0; i < list->live; i++) {
    const Proxy *proxy = &proxies[items[i]];
    double speed = vec3_component(proxy->velocity, list->axes[0]);
    keys[i] =
        vec3_component(proxy->center, list->axes[0]) + speed * (list->from + half - proxy->time);
    low = lesser(low, keys[i]);
    high = greater(high, keys[i]);
    reach = greater(reach, fabs(speed) * (half + 4 * tie_span(list->until)) + proxy->radius);
  }
  list->strip_origin = low;
  list->strips_per_unit = PROXY_STRIPS / (high - low + TINY_LENGTH);
  list->strip_reach = reach + float_noise(fabs(low) + fabs(high));
  uint16_t *starts = list->strip_starts;
  memset(starts, 0, sizeof list->strip_starts);
  for (uint32_t i = 0; i < list->live; i++) starts[places[items[i]] = strip_of(list, keys[i])]++;
  for (int strip = 1; strip <= PROXY_STRIPS; strip++)
    starts[strip] = (uint16_t)(starts[strip] + starts[strip - 1]);
  for (uint32_t i = 0; i < list->live; i++) places[items[i]] = --starts[places[items[i]]];
}

void proxy_list_build(ProxyList *list, const Proxy *proxies, uint32_t *places) {
  uint32_t items[MOST_PROXIES + 1], count = 0;
  for (uint32_t place = 0; place < list->used; place++) {
    items[count] = *proxy_list_item(list, place);
    count += items[count] != NONE;
  }
  ASSERT(count == list->live);
  list->used = count;
  list->scale = list->strip_starts[PROXY_STRIPS] = 0;
  if (count >= FEWEST_IN_STRIPS) deal_into_strips(list, items, proxies, places);
  if (count % 8 > 0) empty_block(&list->blocks[count / 8]);
  for (uint32_t i = 0; i < count; i++) {
    uint32_t item = items[i], place = count >= FEWEST_IN_STRIPS ? places[item] : (places[item] = i);
    *proxy_list_item(list, place) = item;
    set_place(list, place, &proxies[item]);
  }
}

void proxy_list_add(ProxyList *list, uint32_t item, const Proxy *proxies, uint32_t *places) {
  ASSERT(list->live < MOST_PROXIES);
  if (list->used >= proxy_list_places(list->live)) proxy_list_build(list, proxies, places);
  if (list->used % 8 == 0) empty_block(&list->blocks[list->used / 8]);
  list->live++;
  *proxy_list_item(list, places[item] = list->used++) = item;
  set_place(list, places[item], &proxies[item]);
}

void proxy_list_change(ProxyList *list, uint32_t place, const Proxy *proxy) {
  if (place < list->strip_starts[PROXY_STRIPS]) list->strip_starts[PROXY_STRIPS] = 0;
  set_place(list, place, proxy);
}

// A chord about its middle, in floats, and the two runs of blocks that it is to be tested against.
typedef struct {
  float middle[2], half_way[2], time, half_seconds, radius;
  uint32_t first[2], end[2];
  uint32_t found;
} ListTest;

#define SQUARE_SUM(v) float8_add(float8_mul((v)[0], (v)[0]), float8_mul((v)[1], (v)[1]))

// As the proxy sees it, the chord's line must pass within reach, and its middle must be near.
INLINE uint64_t block_misses(const ProxyBlock *block, const ListTest *t) {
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
  Float8 line_room = float8_sub(
      float8_add(float8_mul(reach, length), float8_all(SMALLEST_IN_FLOATS * SMALLEST_IN_FLOATS)),
      float8_mul(aside, aside));
  Float8 middle_room = float8_sub(farthest, SQUARE_SUM(offset));
  return float8_either_negative(&line_room, &middle_room);
}

INLINE void test_blocks_in_lanes(const ProxyBlock *blocks, ListTest *test, uint32_t *places) {
  const ListTest t = *test;
  uint32_t found = 0;
  for (int run = 0; run < 2; run++)
    for (uint32_t first = test->first[run], end = test->end[run]; first < end; first += 8) {
      uint64_t missed = UINT64_MAX;
      for (uint32_t block = end - first < 8 ? end : first + 8; block-- > first;)
        missed = missed << 8 | block_misses(&blocks[block], &t);
      found = list_bits(~missed, 8 * first, places, found);
    }
  test->found = found;
}

WIDE_FUNCTION(test_blocks, (const ProxyBlock *blocks, ListTest *test, uint32_t *places),
              (blocks, test, places))

uint32_t proxy_list_test(const ProxyList *list, const Chord *chord,
                         uint32_t places[MOST_PLACES + LIST_SLACK]) {
  Double2 half_way = double2_mul(vector_along(list->axes, &chord->way), double2_all(0.5));
  Double2 middle = double2_add(vector_along(list->axes, &chord->from), half_way);
  Double2 extents = double2_add(double2_abs(middle), double2_abs(half_way));
  double scale = double2_lane(extents, 0) + double2_lane(extents, 1) + chord->radius;
  if (!(scale + list->scale <= LARGEST_IN_FLOATS)) {
    for (uint32_t place = 0; place < list->used; place++) places[place] = place;
    return list->used;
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
  double slack = 4 * tie_span(list->until);
  bool is_in_time =
      chord->time >= list->from - slack && chord->time + chord->seconds <= list->until + slack;
  uint32_t dealt = is_in_time ? list->strip_starts[PROXY_STRIPS] : 0;
  test.first[0] = test.end[0] = 0;
  if (dealt > 0) {
    double reach = fabs(double2_lane(half_way, 0)) + radius + list->strip_reach,
           at = double2_lane(middle, 0);
    test.first[0] = list->strip_starts[strip_of(list, at - reach)] / 8U;
    test.end[0] = (list->strip_starts[strip_of(list, at + reach) + 1] + 7U) / 8;
  }
  test.first[1] = dealt / 8 > test.end[0] ? dealt / 8 : test.end[0];
  test.end[1] = (list->used + 7) / 8;
  test_blocks(list->blocks, &test, places);
  return test.found;
}
