#include "proxy.h"

#include "../platform/wide_lanes.h"

// Beyond this, the test's fourth powers could overflow a float.
#define LARGEST_IN_FLOATS 1e8

void proxy_list_begin(ProxyList *list, int axis, double time) {
  list->axes[0] = axis == 0;
  list->axes[1] = axis == 2 ? 1 : 2;
  list->time = time;
  list->scale = 0;
}

void proxy_list_set(ProxyList *list, uint32_t place, const Proxy *proxy, double until) {
  ProxyBlock *block = &list->blocks[place / 8];
  Vec3 center = proxy_center(proxy, list->time);
  double scale = vec3_extent(center) +
                 vec3_extent(proxy->velocity) * greater(until - list->time, 1) + proxy->radius;
  list->scale = greater(list->scale, scale);
  if (scale > LARGEST_IN_FLOATS) return;
  UNROLLED for (int i = 0; i < 2; i++) {
    block->center[i][place % 8] = (float)vec3_component(center, list->axes[i]);
    block->velocity[i][place % 8] = (float)vec3_component(proxy->velocity, list->axes[i]);
  }
  block->radius[place % 8] = (float)(proxy->radius + 4 * float_noise(scale));
}

uint32_t proxy_list_add(ProxyList *list, uint32_t item) {
  ASSERT(list->count < MOST_PROXIES);
  if (list->count % 8 == 0) memset(&list->blocks[list->count / 8], 0, sizeof(ProxyBlock));
  *proxy_list_item(list, list->count) = item;
  return list->count++;
}

void proxy_list_remove(ProxyList *list, uint32_t place) {
  uint32_t last = --list->count;
  ProxyBlock *to = &list->blocks[place / 8];
  const ProxyBlock *from = &list->blocks[last / 8];
  for (int i = 0; i < 2; i++) {
    to->center[i][place % 8] = from->center[i][last % 8];
    to->velocity[i][place % 8] = from->velocity[i][last % 8];
  }
  to->radius[place % 8] = from->radius[last % 8];
  to->items[place % 8] = from->items[last % 8];
}

// A chord about its middle, in floats.
typedef struct {
  float middle[2], velocity[2], time, half_seconds, radius;
} FlatChord;

#define SQUARE_SUM(v) float8_add(float8_mul((v)[0], (v)[0]), float8_mul((v)[1], (v)[1]))

// As the proxy sees it, the chord's line must pass within reach, and its middle must be near.
INLINE void test_blocks_in_lanes(const ProxyBlock *block, uint32_t count, const FlatChord *chord,
                                 uint32_t missed[8]) {
  const FlatChord c = *chord;
  Bits8 bits;
  memset(&bits, 0xFF, sizeof bits);
  for (const ProxyBlock *end = block + count; block < end; block++) {
    Float8 offset[2], way[2];
    UNROLLED for (int i = 0; i < 2; i++) {
      Float8 velocity = float8_load(block->velocity[i]);
      offset[i] = float8_add(float8_sub(float8_load(block->center[i]), float8_all(c.middle[i])),
                             float8_mul(velocity, float8_all(c.time)));
      way[i] =
          float8_sub(float8_mul(velocity, float8_all(c.half_seconds)), float8_all(c.velocity[i]));
    }
    Float8 reach = float8_add(float8_load(block->radius), float8_all(c.radius)),
           length = SQUARE_SUM(way);
    Float8 aside = float8_sub(float8_mul(offset[0], way[1]), float8_mul(offset[1], way[0]));
    reach = float8_mul(reach, reach);
    // For any a and b, (a + b)^2 is at most 5 a^2 + 1.25 b^2.
    Float8 farthest =
        float8_add(float8_mul(reach, float8_all(5)), float8_mul(length, float8_all(1.25F)));
    bits = bits8_push_either_negative(
        bits,
        float8_sub(float8_add(float8_mul(reach, length), float8_all(1e-20F)),
                   float8_mul(aside, aside)),
        float8_sub(farthest, SQUARE_SUM(offset)));
  }
  memcpy(missed, &bits, sizeof bits);
}

// For at most 32 blocks. Each lane gets a bit for each block, of which the last has the top one.
WIDE_FUNCTION(test_blocks,
              (const ProxyBlock *block, uint32_t count, const FlatChord *chord, uint32_t missed[8]),
              (block, count, chord, missed))

uint32_t proxy_list_test(const ProxyList *list, const Chord *chord,
                         uint32_t places[MOST_PROXIES + LIST_SLACK]) {
  double scale = vec3_extent(chord->from) + vec3_extent(chord->way) + chord->radius;
  if (!(scale + list->scale <= LARGEST_IN_FLOATS)) {
    for (uint32_t place = 0; place < list->count; place++) places[place] = place;
    return list->count;
  }
  FlatChord flat;
  UNROLLED for (int i = 0; i < 2; i++) {
    double half_way = vec3_component(chord->way, list->axes[i]) / 2;
    flat.middle[i] = (float)(vec3_component(chord->from, list->axes[i]) + half_way);
    flat.velocity[i] = (float)half_way;
  }
  flat.half_seconds = (float)(chord->seconds / 2);
  flat.time = (float)(chord->time - list->time + chord->seconds / 2);
  flat.radius = (float)(chord->radius + 4 * float_noise(scale) + 1e-9);
  uint32_t found = 0;
  for (uint32_t first = 0; first < list->count; first += 256) {
    uint32_t blocks = list->count - first < 256 ? (list->count - first + 7) / 8 : 32, missed[8],
             end = found;
    test_blocks(list->blocks + first / 8, blocks, &flat, missed);
    UNROLLED for (uint32_t lane = 0; lane < 8; lane += 2) end =
        list_bits(~(missed[lane] | (uint64_t)missed[lane + 1] << 32), 32 * lane, places, end);
    for (uint32_t i = found; i < end; i++) {
      places[found] = first + 8 * (places[i] % 32 + blocks - 32) + places[i] / 32;
      found += places[found] < list->count;
    }
  }
  return found;
}
