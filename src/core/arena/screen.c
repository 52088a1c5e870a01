// Whether a bullet is listed is unpredictable, so these loops write every index and count only
// some.
#include "screen.h"

#include "grid.h"
#include "lanes.h"

#if HAS_AVX2_PATH
#include <immintrin.h>
#endif

static uint32_t list_due(const Arena *arena, uint32_t begin, uint32_t end, uint32_t *list) {
  uint32_t count = 0;
  for (uint32_t i = begin; i < end; i++) {
    list[count] = i;
    count += arena->due[i] <= arena->time;
  }
  return count;
}

static uint32_t list_live(const Arena *arena, uint32_t begin, uint32_t end, uint32_t *list) {
  uint32_t count = 0;
  for (uint32_t i = begin; i < end; i++) {
    list[count] = i;
    count += !(arena->legs[i].flags & GONE);
  }
  return count;
}

enum { SPAN_BATCH = 256 };

typedef uint32_t CellLanes __attribute__((vector_size(sizeof(Cell))));

// A bullet's flight in this step, if its leg lasts, is `half_way` either side of `center`, give or
// take `girth`.
typedef struct {
  double center[3][SPAN_BATCH], half_way[3][SPAN_BATCH], girth[SPAN_BATCH];
  uint64_t cell[SPAN_BATCH]; // the sign bit marks a bullet that must be flown
} Spans;

// Nothing differs along a flat axis, and the grid has one cell there.
INLINE bool is_flat(const Arena *arena, int axis) { return arena->grid.axes[axis].flat; }

// Marks the bullets whose legs end, or that reach further than a cell's list does.
INLINE void measure_spans(const Arena *arena, uint32_t first, Spans *spans, uint32_t slot) {
  const Grid *grid = &arena->grid;
  const Leg *leg = &arena->legs[first];
  double half = (arena->time - arena->step_start) / 2;
  Lanes after = arena->step_start + half - GATHER(leg[lane].start);
  Lanes girth = GATHER(arena->kinds[leg[lane].kind].radius), falls = {0};
  bool any_falling = (leg[0].flags | leg[1].flags | leg[2].flags | leg[3].flags) & FALLING;
  if (any_falling) falls = GATHER(leg[lane].flags & FALLING ? 1 : 0);
  Lanes square = {0};
  LaneBits cell = {0};
  UNROLLED for (int axis = 0; axis < 3; axis++) {
    if (is_flat(arena, axis)) continue;
    Lanes velocity = GATHER(vec3_component(leg[lane].velocity, axis));
    Lanes center = GATHER(vec3_component(leg[lane].origin, axis)) + velocity * after;
    if (any_falling) {
      Lanes gravity = GATHER(vec3_component(arena->kinds[leg[lane].kind].gravity, axis));
      gravity *= falls;
      center += gravity * (after * after / 2);
      velocity += gravity * after;
      girth += LANES_ABS(gravity) * (half * half / 2);
    }
    Lanes half_way = velocity * half;
    square += half_way * half_way;
    LaneBits line = (LaneBits)(center * grid->axes[axis].cells_per_unit + ROUNDER);
    cell |= (line & grid->axes[axis].mask) << grid->axes[axis].shift;
    memcpy(&spans->center[axis][slot], &center, sizeof center);
    memcpy(&spans->half_way[axis][slot], &half_way, sizeof half_way);
  }
  Lanes room = grid->reach - girth, due;
  memcpy(&due, &arena->due[first], sizeof due);
  cell |=
      IS_NEGATIVE(room * LANES_ABS(room) - square) | (IS_NEGATIVE(arena->time - due) ^ SIGN_BIT);
  memcpy(&spans->girth[slot], &girth, sizeof girth);
  memcpy(&spans->cell[slot], &cell, sizeof cell);
}

// Marks each bullet unless it passes clear of its target, or flies straight on from well inside it.
INLINE void test_pairs(const Arena *arena, const Leg *legs, Spans *spans, const uint32_t *slot,
                       const uint32_t *target) {
  const Blip *blips = arena->blips;
  Lanes apart = {0}, along = {0}, length = {0};
  UNROLLED for (int axis = 0; axis < 3; axis++) {
    if (is_flat(arena, axis)) continue;
    Lanes half_way = GATHER(spans->half_way[axis][slot[lane]]);
    Lanes to_blip = GATHER(vec3_component(blips[target[lane]].center, axis)) -
                    GATHER(spans->center[axis][slot[lane]]);
    apart += to_blip * to_blip;
    along += to_blip * half_way;
    length += half_way * half_way;
  }
  Lanes girth = GATHER(spans->girth[slot[lane]]), inner = GATHER(blips[target[lane]].inner) + girth;
  Lanes outer = GATHER(blips[target[lane]].outer) + girth, outside = apart - outer * outer;
  LaneBits at_an_end = IS_NEGATIVE(outside + length - 2 * LANES_ABS(along));
  LaneBits between = IS_NEGATIVE(LANES_ABS(along) - length);
  between &= IS_NEGATIVE(outside * length - along * along);
  LaneBits was_inside = IS_NEGATIVE(apart + length + 2 * along - inner * LANES_ABS(inner));
  LaneBits touches = at_an_end | between;
  UNROLLED for (int lane = 0; lane < LANES; lane++) {
    uint64_t may_come_back = legs[slot[lane]].flags & FALLING ? SIGN_BIT : 0;
    spans->cell[slot[lane]] |= touches[lane] & (may_come_back | ~was_inside[lane]);
  }
}

// For a multiple of LANES bullets, up to SPAN_BATCH.
INLINE uint32_t list_marked(const Arena *arena, uint32_t begin, uint32_t size, uint32_t *list) {
  Spans spans;
  for (uint32_t slot = 0; slot < size; slot += LANES)
    measure_spans(arena, begin + slot, &spans, slot);

  uint32_t near[SPAN_BATCH] = {0}, near_count = 0;
  for (uint32_t slot = 0; slot < size; slot++) {
    near[near_count] = slot;
    near_count += (arena->cell_counts[(uint32_t)spans.cell[slot]] | spans.cell[slot] >> 63) != 0;
  }

  uint32_t slots[CELL_SLOTS * SPAN_BATCH + LANES], targets[CELL_SLOTS * SPAN_BATCH + LANES],
      pairs = 0;
  for (uint32_t i = 0; i < near_count; i++) {
    uint32_t cell = (uint32_t)spans.cell[near[i]], listed = arena->cell_counts[cell];
    spans.cell[near[i]] |= listed == CROWDED ? SIGN_BIT : 0;
    memcpy(&targets[pairs], &arena->cells[cell], sizeof(Cell));
    CellLanes repeated = (CellLanes){0} + near[i];
    memcpy(&slots[pairs], &repeated, sizeof repeated);
    pairs += listed == CROWDED ? 0 : listed;
  }
  for (; pairs % LANES; pairs++) { // fill the last lanes with a repeat
    slots[pairs] = slots[0];
    targets[pairs] = targets[0];
  }
  for (uint32_t i = 0; i < pairs; i += LANES)
    test_pairs(arena, &arena->legs[begin], &spans, &slots[i], &targets[i]);

  uint32_t count = 0;
  for (uint32_t i = 0; i < near_count; i++) {
    list[count] = begin + near[i];
    count += (spans.cell[near[i]] >= SIGN_BIT) & !(arena->legs[begin + near[i]].flags & GONE);
  }
  return count;
}

INLINE uint32_t list_near_targets(const Arena *arena, uint32_t begin, uint32_t end,
                                  uint32_t *list) {
  const Arena local = *arena; // so that the compiler knows that no write changes it
  uint32_t count = 0;
  for (uint32_t size; end - begin >= LANES; begin += size) {
    size = end - begin < SPAN_BATCH ? (end - begin) / LANES * LANES : SPAN_BATCH;
    count += list_marked(&local, begin, size, list + count);
  }
  return count + list_live(arena, begin, end, list + count);
}

// Not inlined, so that its stack is not taken where the other one runs.
__attribute__((noinline)) static uint32_t
list_near_targets_plain(const Arena *arena, uint32_t begin, uint32_t end, uint32_t *list) {
  return list_near_targets(arena, begin, end, list);
}

#if HAS_AVX2_PATH
AVX2 static uint32_t list_near_targets_avx2(const Arena *arena, uint32_t begin, uint32_t end,
                                            uint32_t *list) {
  return list_near_targets(arena, begin, end, list);
}

AVX2 static uint32_t list_due_avx2(const Arena *arena, uint32_t begin, uint32_t end,
                                   uint32_t *list) {
  const __m256d time = _mm256_set1_pd(arena->time);
  uint32_t count = 0;
  for (const double *due = arena->due + begin; end - begin >= 64; begin += 64, due += 64) {
    uint64_t bits = 0;
    UNROLLED for (int i = 0; i < 64; i += 4) bits |=
        (uint64_t)_mm256_movemask_pd(_mm256_cmp_pd(_mm256_loadu_pd(due + i), time, _CMP_LE_OQ))
        << i;
    do { // two at a time, since 64 bullets seldom hold more
      UNROLLED for (int i = 0; i < 2; i++, bits &= bits - 1) {
        list[count] = begin + (uint32_t)__builtin_ctzll(bits | SIGN_BIT);
        count += bits != 0;
      }
    } while (bits);
  }
  return count + list_due(arena, begin, end, list + count);
}
#endif

uint32_t screen_bullets(const Arena *arena, uint32_t begin, uint32_t list[SCREEN_BATCH + 1]) {
  uint32_t end =
      arena->used[BULLETS] - begin < SCREEN_BATCH ? arena->used[BULLETS] : begin + SCREEN_BATCH;
  if (arena->target_count > 0 && !arena->grid.laid) return list_live(arena, begin, end, list);
#if HAS_AVX2_PATH
  if (HAS_AVX2())
    return (arena->grid.laid ? list_near_targets_avx2 : list_due_avx2)(arena, begin, end, list);
#endif
  return (arena->grid.laid ? list_near_targets_plain : list_due)(arena, begin, end, list);
}
